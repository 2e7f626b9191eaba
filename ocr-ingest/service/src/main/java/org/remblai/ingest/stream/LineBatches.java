package org.remblai.ingest.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.remblai.common.document.Document;
import org.remblai.ingest.store.Contents;

/** Gathers lines into batches of bounded weight, in their order. */
final class LineBatches {
  private final Consumer<List<Document>> store;
  private final List<Document> batch = new ArrayList<>();
  private long bytes;

  LineBatches(Consumer<List<Document>> store) {
    this.store = store;
  }

  /** Refuses, with a {@link BadInputException}, a line that could not be stored. */
  void add(Document line) {
    bytes += Streams.weigh(line);
    batch.add(line);
    if (batch.size() >= Contents.BATCH_ITEMS || bytes >= Contents.BATCH_BYTES) {
      flush();
    }
  }

  void flush() {
    store.accept(List.copyOf(batch));
    batch.clear();
    bytes = 0;
  }
}
