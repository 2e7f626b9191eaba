package org.remblai.ingest.format;

import java.time.Duration;

/** The sizes past which input is refused. Each is well above what libraries publish. */
public final class OcrLimits {
  public static final int MEGABYTE = 1 << 20;

  /** Of one page, or one document under {@code unit: document}. */
  public static final int CHARACTERS = 4_000_000;

  /** Of a document in plain text, which takes little memory as it has no words and boxes. */
  public static final int PLAIN_DOCUMENT_CHARACTERS = 32_000_000;

  /** Of a METS file, or of one page of an XML file, which may have any number of pages. */
  public static final int XML_BYTES = 64 * MEGABYTE;

  /** Of a IIIF manifest, or of one page of an hOCR file. */
  public static final int MARKUP_BYTES = 16 * MEGABYTE;

  public static final int TEXT_BYTES = 32 * MEGABYTE;
  public static final int DOWNLOAD_BYTES = 256 * MEGABYTE;
  public static final int PDF_GLYPHS = 300_000;
  public static final int PAGES_IN_FILE = 100_000;
  public static final int XML_DEPTH = 200;
  public static final int ZIP_ENTRIES = 200_000;
  public static final long ZIP_BYTES = 64L * 1024 * MEGABYTE;

  /** How many times its size an archive may unpack to. OCR markup reaches about 30. */
  public static final int ZIP_RATIO = 200;

  /** Of one page of a scan: a sheet of A1 at 300 dpi has 70 million. */
  public static final long PIXELS = 100_000_000;

  /** For Tesseract to read one page. */
  public static final Duration OCR_TIME = Duration.ofMinutes(5);

  private OcrLimits() {}
}
