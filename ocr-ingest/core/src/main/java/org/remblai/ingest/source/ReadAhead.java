package org.remblai.ingest.source;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.remblai.ingest.format.Format;

/**
 * Opens the next few markup files on other threads, since parsing is most of the work and a file is
 * usually one page. Text and PDF, which are held whole when open, wait for their turn.
 */
final class ReadAhead implements AutoCloseable {
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());
  private static final int WINDOW = 2 * THREADS;

  private final Iterator<Entry> coming;
  private final Map<Entry, CompletableFuture<OpenFile>> started = new HashMap<>();
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

  /** {@code entries} are in the order in which they will be asked for. */
  ReadAhead(List<Entry> entries) {
    coming = entries.stream().filter(ReadAhead::isMarkup).iterator();
  }

  OpenFile open(Entry entry) {
    while (started.size() < WINDOW && coming.hasNext()) {
      Entry next = coming.next();
      started.put(next, CompletableFuture.supplyAsync(() -> new OpenFile(next), threads));
    }
    CompletableFuture<OpenFile> opening = started.remove(entry);
    return opening == null ? new OpenFile(entry) : opening.join();
  }

  private static boolean isMarkup(Entry entry) {
    return Stream.of(Format.ALTO, Format.PAGE, Format.ABBYY, Format.HOCR).anyMatch(entry::is);
  }

  @Override
  public void close() {
    threads.shutdown();
    started.values().forEach(opening -> opening.join().close());
  }
}
