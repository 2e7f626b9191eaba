package org.remblai.ingest.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.OcrEngine;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrFormat;
import org.remblai.ingest.format.ParsedSheet;
import org.remblai.ingest.format.SheetReader;

/**
 * Reads scans, a page on each core, for one thread that asks. Each page's result is kept in a
 * folder under the digest of its file and the engine, so that work is taken up where it stopped.
 */
public final class ScanOcr {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Shared, so that uploads at the same time take turns at the cores. */
  private static final Semaphore FREE_CORES = new Semaphore(CORES, true);

  /** Hears, from any thread but one at a time, how many of the pages known so far are done. */
  public interface Progress {
    void pages(int done, int total, OcrEngine engine);
  }

  /** The hOCR of a page as Tesseract wrote it, or else why there is none. */
  record PageOcr(String hocr, @Nullable String failure) {}

  private final Supplier<Tesseract> finder;
  private final Path kept;
  private final Progress progress;
  private final ThreadPoolExecutor threads;
  private final Map<Content, List<Future<Path>>> expected = new HashMap<>();
  private @Nullable Tesseract tesseract;
  private int done;
  private int total;

  /** Tesseract is looked for only once there is a scan. */
  public ScanOcr(Supplier<Tesseract> finder, Path kept, Progress progress) {
    this.finder = finder;
    this.kept = kept;
    this.progress = progress;
    threads =
        new ThreadPoolExecutor(CORES, CORES, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    threads.allowCoreThreadTimeOut(true);
  }

  /** Starts on scans that will be asked for in this order. What is wrong with one is told then. */
  public void expect(List<Content> scans) {
    Tesseract found;
    try {
      found = tesseract();
    } catch (BadInputException missing) {
      return;
    }
    // No page is reported done before all are counted.
    synchronized (this) {
      for (Content scan : scans) {
        expected.computeIfAbsent(scan, unseen -> start(scan, found));
      }
      if (done < total) {
        progress.pages(done, total, found.engine());
      }
    }
  }

  /** Gives up the scans that were expected and are not read yet. */
  public synchronized void stop() {
    expected.values().forEach(pages -> pages.forEach(page -> page.cancel(true)));
    expected.clear();
    done = 0;
    total = 0;
  }

  /** The sheets of a scan, which name it as {@code image}. A page that fails is unreadable. */
  public SheetReader open(Content scan, String image) {
    Iterator<PageOcr> pages = pages(scan);
    OcrEngine engine = engine();
    return new SheetReader() {
      @Override
      public @Nullable ParsedSheet next() throws IOException {
        if (!pages.hasNext()) {
          return null;
        }
        PageOcr page = pages.next();
        if (page.failure() != null) {
          return new ParsedSheet.Unreadable(page.failure());
        }
        byte[] hocr = HocrFile.of(List.of(page), image, engine, "").getBytes(UTF_8);
        try (SheetReader reader =
            OcrFormat.HOCR.open(
                new Content(scan.name(), () -> new ByteArrayInputStream(hocr), null, UTF_8))) {
          return reader.next();
        }
      }

      @Override
      public void close() {}
    };
  }

  OcrEngine engine() {
    return tesseract().engine();
  }

  /** Waits for each page in turn. */
  Iterator<PageOcr> pages(Content scan) {
    try {
      tesseract();
    } catch (BadInputException missing) {
      throw scan.refusal(missing.getMessage());
    }
    if (!expected.containsKey(scan)) {
      expect(List.of(scan));
    }
    List<Future<Path>> pages = expected.getOrDefault(scan, List.of());
    return IntStream.range(0, pages.size())
        .mapToObj(
            page ->
                awaited(pages.get(page), scan, pages.size() > 1 ? "page " + (page + 1) + ": " : ""))
        .iterator();
  }

  private static PageOcr awaited(Future<Path> page, Content scan, String place) {
    try {
      return new PageOcr(Files.readString(page.get()), null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException("the OCR was stopped"));
    } catch (ExecutionException | IOException e) {
      Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      String why =
          cause instanceof BadInputException
              ? cause.getMessage()
              : "its OCR failed (" + cause + "); try again";
      return new PageOcr("", scan.name() + ": " + place + why);
    }
  }

  private Tesseract tesseract() {
    if (tesseract == null) {
      tesseract = finder.get();
    }
    return tesseract;
  }

  private List<Future<Path>> start(Content scan, Tesseract engine) {
    List<Future<Path>> pages = new ArrayList<>();
    try {
      ScanFile file = new ScanFile(scan);
      total += file.pages();
      for (int page = 0; page < file.pages(); page++) {
        int number = page;
        pages.add(threads.submit(() -> read(file, number, engine)));
      }
    } catch (BadInputException | IOException e) {
      pages.add(CompletableFuture.failedFuture(e));
    }
    return pages;
  }

  private Path read(ScanFile scan, int page, Tesseract engine)
      throws IOException, InterruptedException {
    try {
      String key = Sha256.ofJson(List.of(scan.digest(), page, engine.engine()));
      Path result = kept.resolve(key.substring(0, 2)).resolve(key + ".hocr");
      if (!Files.exists(result)) {
        FREE_CORES.acquire();
        try {
          save(result, scan.read(page, engine));
        } finally {
          FREE_CORES.release();
        }
      }
      return result;
    } finally {
      report(engine);
    }
  }

  private synchronized void report(Tesseract engine) {
    if (done < total) {
      progress.pages(++done, total, engine.engine());
    }
  }

  /** Under a hidden name first, so that no reader ever finds half a file. */
  static void save(Path file, String text) throws IOException {
    Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Path partial = folder.resolve("." + UUID.randomUUID() + ".part");
    try {
      Files.writeString(partial, text);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
