package org.remblai.common.task;

/** What is extracted and scored as one piece. */
public enum Unit {
  PAGE,
  /** A whole file, such as an invoice of two pages. */
  DOCUMENT
}
