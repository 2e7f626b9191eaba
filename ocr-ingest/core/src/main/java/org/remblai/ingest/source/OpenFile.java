package org.remblai.ingest.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.NeedsOcrException;
import org.remblai.ingest.format.OcrFormat;
import org.remblai.ingest.format.OcrLimits;
import org.remblai.ingest.format.ParsedSheet;
import org.remblai.ingest.format.SheetReader;
import org.remblai.ingest.layout.Layout;

/**
 * The sheets of a file, with any failure as a last, unreadable one. Two are read on opening, since
 * only a second tells whether the first is {@code id} or {@code id/0001}.
 */
final class OpenFile implements AutoCloseable {
  private final Content content;
  private final Deque<ParsedSheet> ahead = new ArrayDeque<>();
  private final boolean several;
  private @Nullable SheetReader sheets;
  private int count;
  private boolean needsOcr;

  OpenFile(SourceFile entry) {
    this(entry.content(), () -> open(entry));
  }

  OpenFile(Content content, IOSupplier<SheetReader> opening) {
    this.content = content;
    try {
      sheets = opening.get();
      pull();
      pull();
      if (ahead.isEmpty()) {
        throw content.refusal("it holds no page; export it again");
      }
    } catch (BadInputException | IOException | UncheckedIOException e) {
      ahead.clear();
      needsOcr = e instanceof NeedsOcrException;
      fail(e);
    }
    several = ahead.size() > 1;
  }

  boolean needsOcr() {
    return needsOcr;
  }

  boolean hasSeveralSheets() {
    return several;
  }

  /** Null at the end. */
  @Nullable ParsedSheet next() {
    if (ahead.isEmpty()) {
      try {
        pull();
      } catch (BadInputException | IOException | UncheckedIOException e) {
        fail(e);
      }
    }
    return ahead.poll();
  }

  private static SheetReader open(SourceFile entry) throws IOException {
    if (entry.kind() instanceof SourceFile.Unknown unknown) {
      throw new BadInputException(unknown.message());
    }
    OcrFormat format =
        entry.kind() instanceof SourceFile.Known known ? known.format() : OcrFormat.METS;
    return format.open(entry.content());
  }

  private void pull() throws IOException {
    ParsedSheet sheet = sheets == null ? null : sheets.next();
    if (sheet == null) {
      close();
    } else if (++count > OcrLimits.PAGES_IN_FILE) {
      throw content.refusal(
          "it is over the limit of " + OcrLimits.PAGES_IN_FILE + " pages; split it");
    } else {
      ahead.add(Layout.of(sheet));
    }
  }

  private void fail(Exception failure) {
    ahead.add(new ParsedSheet.Unreadable(content.explain(failure)));
    close();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(sheets);
    sheets = null;
  }
}
