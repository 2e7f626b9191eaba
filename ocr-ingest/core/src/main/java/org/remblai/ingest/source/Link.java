package org.remblai.ingest.source;

/** Where a catalogue's link to a page's text leads. */
sealed interface Link {
  /** To a file at hand. {@code listed} when it was found by itself too, and so has an id. */
  record Local(SourceFile entry, boolean listed) implements Link {}

  /** Over the network. */
  record Remote(String address, Downloads downloads) implements Link {}

  /** To nothing that may be read. */
  record Broken(String message) implements Link {}

  /** The catalogue gives this page no text. */
  record Absent() implements Link {}
}
