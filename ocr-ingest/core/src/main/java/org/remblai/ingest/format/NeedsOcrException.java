package org.remblai.ingest.format;

import java.io.IOException;

/** The file is an image, or a PDF with no text that can be read. */
public final class NeedsOcrException extends IOException {
  private static final long serialVersionUID = 1;

  /** {@code cause} names the file, and begins the sentence. */
  NeedsOcrException(String cause) {
    super(cause + " needs OCR; give its --language, or run `remblai ocr` on it first");
  }
}
