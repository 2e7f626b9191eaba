package org.remblai.ingest.collection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.protocol.Refusal;
import org.remblai.ingest.source.Reading;
import org.remblai.ingest.store.Contents;

/** Takes the readings of one upload into a collection, a bounded batch at a time. */
final class Intake implements Consumer<Reading> {
  private final Function<Collection<Arrival>, Receipt> store;
  private final Map<String, Arrival> batch = new LinkedHashMap<>();
  private final List<Refusal> refused = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private Receipt stored = Receipt.EMPTY;
  private long bytes;

  /**
   * @param store takes a batch with distinct ids; once it refuses one, it is given no other
   */
  Intake(Function<Collection<Arrival>, Receipt> store) {
    this.store = store;
  }

  @Override
  public void accept(Reading reading) {
    if (reading instanceof Reading.Read read) {
      try {
        add(Arrival.of(read.page()));
      } catch (BadInputException e) {
        refuse(new Refusal(read.page().id(), e.getMessage()));
      }
    } else if (reading instanceof Reading.Refused file) {
      refuse(new Refusal(file.id(), file.message()));
    } else if (reading instanceof Reading.Note note) {
      notes.add(note.message());
    }
    if (batch.size() >= Contents.BATCH_ITEMS || bytes >= Contents.BATCH_BYTES) {
      flush();
    }
  }

  /** Returns once every page is committed. */
  Receipt finish() {
    flush();
    return stored.plus(new Receipt(0, 0, 0, refused, notes));
  }

  private void refuse(Refusal refusal) {
    refused.add(refusal);
    try {
      add(Arrival.of(refusal));
    } catch (BadInputException unnamed) {
      notes.add(unnamed.getMessage() + " (no run counts that page)");
    }
  }

  private void add(Arrival arrival) {
    if (batch.containsKey(arrival.id())) {
      flush();
    }
    batch.put(arrival.id(), arrival);
    bytes += arrival.json().length;
  }

  private void flush() {
    if (!batch.isEmpty() && stored.refused().isEmpty()) {
      stored = stored.plus(store.apply(batch.values()));
    }
    batch.clear();
    bytes = 0;
  }
}
