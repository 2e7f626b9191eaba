package org.remblai.ingest.format;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** The text layer of a PDF. */
final class PdfReader implements SheetReader {
  private static final String UNMAPPED = "has fonts with no Unicode map, so it";
  private static final String NEEDS_OCR = " needs OCR; run `remblai ocr` on the file";

  private final Content content;
  private final Content.OnDisk file;
  private final PDDocument document;
  private final Iterator<PDPage> pages;

  /** What was read in search of a first page with text. */
  private final Deque<ParsedSheet> ahead = new ArrayDeque<>();

  private int number;
  private boolean garbled;

  private PdfReader(Content content, Content.OnDisk file) throws IOException {
    this.content = content;
    this.file = file;
    this.document = Loader.loadPDF(file.path().toFile());
    this.pages = document.getPages().iterator();
  }

  static PdfReader open(Content content) throws IOException {
    Content.OnDisk file = content.onDisk();
    try {
      return new PdfReader(content, file);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      file.close();
      throw content.refusal(
          e instanceof InvalidPasswordException
              ? "the PDF is locked; save a copy with no password"
              : "the PDF " + damaged(e));
    }
  }

  @Override
  public @Nullable ParsedSheet next() throws NeedsOcrException {
    if (number == 0) {
      findText();
    }
    return ahead.isEmpty() && pages.hasNext() ? read(pages.next()) : ahead.poll();
  }

  /** A file with no text at all is refused once, not page by page. */
  private void findText() throws NeedsOcrException {
    while (pages.hasNext()) {
      ParsedSheet leaf = read(pages.next());
      ahead.add(leaf);
      if (leaf instanceof ParsedSheet.LaidOut) {
        return;
      }
    }
    if (garbled) {
      throw new NeedsOcrException(content.name() + ": the PDF " + UNMAPPED);
    }
    for (ParsedSheet leaf : ahead) {
      if (leaf instanceof ParsedSheet.Unreadable unreadable) {
        throw new BadInputException(unreadable.message());
      }
    }
    throw new NeedsOcrException(content.name() + ": the PDF has no text layer, so it");
  }

  private ParsedSheet read(PDPage page) {
    String place = content.name() + ": page " + ++number + " ";
    try {
      PdfSheet sheet = new PdfSheet(page);
      if (sheet.isGarbled()) {
        garbled = true;
        return new ParsedSheet.Unreadable(place + UNMAPPED + NEEDS_OCR);
      }
      return sheet.isBlank()
          ? new ParsedSheet.Doubtful(place + "has no text; unless it is blank, it" + NEEDS_OCR)
          : sheet.sheet();
    } catch (BadInputException e) {
      return new ParsedSheet.Unreadable(place + e.getMessage());
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // PDFBox meets a damaged file with any of these.
      return new ParsedSheet.Unreadable(place + damaged(e));
    }
  }

  private static String damaged(Throwable failure) {
    String cause = Objects.requireNonNullElse(failure.getMessage(), "its structure is unsound");
    return "is damaged (" + cause + "); get a fresh copy";
  }

  @Override
  public void close() throws IOException {
    try (file) {
      document.close();
    }
  }
}
