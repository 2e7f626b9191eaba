package org.remblai.ingest.source;

import org.remblai.common.page.Page;

/** One thing that came of reading. */
public sealed interface Reading {
  /** A page that was read. */
  record Read(Page page) implements Reading {}

  /**
   * A file or page that cannot be read.
   *
   * @param id the id that it would have had
   * @param message one sentence with its name, the line, the cause and the remedy
   */
  record Refused(String id, String message) implements Reading {}

  /** What the user should know, such as which group of a METS file was picked. */
  record Note(String message) implements Reading {}
}
