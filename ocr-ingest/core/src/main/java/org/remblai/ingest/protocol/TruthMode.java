package org.remblai.ingest.protocol;

/** How uploaded documents make the next version of the truth. */
public enum TruthMode {
  /** They join the pages that have truth, and take the place of those with their id. */
  ADD,
  /** As {@link #ADD}, but each must have truth already, so that a mistyped id is noticed. */
  CORRECT,
  /** As {@link #ADD}, but a page that has truth keeps it. */
  FILL,
  /** They are the whole of it. */
  REPLACE
}
