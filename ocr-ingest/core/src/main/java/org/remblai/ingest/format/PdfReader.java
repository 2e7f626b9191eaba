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
  private static final String NEEDS_OCR = "needs OCR; run a tool such as OCRmyPDF on it first";
  private static final String UNMAPPED = "has fonts with no Unicode map, so it " + NEEDS_OCR;

  private final Content content;
  private final Content.OnDisk file;
  private final PDDocument document;
  private final Iterator<PDPage> pages;

  /** What was read in search of a first page with text. */
  private final Deque<ParsedSheet> ahead = new ArrayDeque<>();

  private int number;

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
  public @Nullable ParsedSheet next() {
    if (number == 0) {
      findText();
    }
    return ahead.isEmpty() && pages.hasNext() ? read(pages.next()) : ahead.poll();
  }

  /** A file with no text at all is refused once, not page by page. */
  private void findText() {
    while (pages.hasNext()) {
      ParsedSheet leaf = read(pages.next());
      ahead.add(leaf);
      if (leaf instanceof ParsedSheet.LaidOut) {
        return;
      }
    }
    for (ParsedSheet leaf : ahead) {
      if (leaf instanceof ParsedSheet.Unreadable unreadable) {
        throw new BadInputException(unreadable.message());
      }
    }
    throw content.refusal("the PDF has no text layer, so it " + NEEDS_OCR);
  }

  private ParsedSheet read(PDPage page) {
    String place = content.name() + ": page " + ++number + " ";
    try {
      PdfSheet sheet = new PdfSheet(page);
      if (sheet.isGarbled()) {
        return new ParsedSheet.Unreadable(place + UNMAPPED);
      }
      return sheet.isBlank()
          ? new ParsedSheet.Doubtful(place + "has no text; unless it is blank, it needs OCR")
          : sheet.leaf();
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
