package org.remblai.ingest.protocol;

import java.util.List;
import java.util.stream.Stream;

/** What became of the pages of an upload. */
public record Receipt(
    long added, long changed, long unchanged, List<Refusal> refused, List<String> notes) {
  public static final Receipt EMPTY = new Receipt(0, 0, 0, List.of(), List.of());

  public Receipt plus(Receipt other) {
    return new Receipt(
        added + other.added,
        changed + other.changed,
        unchanged + other.unchanged,
        Stream.concat(refused.stream(), other.refused.stream()).toList(),
        Stream.concat(notes.stream(), other.notes.stream()).toList());
  }

  /** The pages that the collection now holds as they were sent. */
  public long taken() {
    return added + changed + unchanged;
  }
}
