package org.remblai.ingest.ocr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrFormat;
import org.remblai.ingest.format.OcrLimits;
import org.remblai.ingest.image.ImageFile;
import org.remblai.ingest.image.PdfImages;

/** An image or a PDF, whose pages are checked against the limits and handed to Tesseract. */
final class ScanFile {
  private static final Pattern TIFF = Pattern.compile("II\\*\\x00|MM\\x00\\*");
  private static final Pattern SINGLE =
      Pattern.compile("\\xFF\\xD8\\xFF|\\x89PNG|\\x00{3}\\x0CjP  |\\xFFO\\xFFQ");

  private enum Kind {
    PDF,
    TIFF,
    SINGLE
  }

  private final Content content;
  private final Kind kind;
  private final int pages;
  private @Nullable String digest;

  /** A {@link BadInputException}, here as in {@link #read}, does not name the file. */
  ScanFile(Content content) throws IOException {
    this.content = content;
    kind = kind(content);
    if (kind == Kind.SINGLE) {
      pages = 1;
    } else {
      try (Content.OnDisk file = content.onDisk()) {
        pages = kind == Kind.PDF ? PdfImages.count(file.path()) : ImageFile.count(file.path());
      }
    }
    if (pages < 1 || pages > OcrLimits.PAGES_IN_FILE) {
      throw new BadInputException(
          "it has " + pages + " pages; give from 1 to " + OcrLimits.PAGES_IN_FILE);
    }
  }

  private static Kind kind(Content content) throws IOException {
    String head;
    try (InputStream in = content.bytes().get()) {
      head = new String(in.readNBytes(12), ISO_8859_1);
    }
    if (TIFF.matcher(head).lookingAt()) {
      return Kind.TIFF;
    } else if (SINGLE.matcher(head).lookingAt()) {
      return Kind.SINGLE;
    } else if (OcrFormat.of(content) == OcrFormat.PDF) {
      return Kind.PDF;
    }
    throw new BadInputException(
        "it needs OCR, but is no JPEG, PNG, TIFF, JPEG 2000 or PDF; convert it to one");
  }

  int pages() {
    return pages;
  }

  synchronized String digest() throws IOException {
    if (digest == null) {
      digest = digest(content);
    }
    return digest;
  }

  static String digest(Content content) throws IOException {
    MessageDigest sum = Sha256.start();
    try (InputStream in = new DigestInputStream(content.bytes().get(), sum)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(sum.digest());
  }

  /** The hOCR of a page, numbered from 0. */
  String read(int page, Tesseract tesseract) throws IOException {
    try (Content.OnDisk file = content.onDisk()) {
      if (kind != Kind.PDF) {
        ImageFile.checkPixels(file.path(), page);
        return tesseract.read(
            file.path(),
            kind == Kind.TIFF ? List.of("-c", "tessedit_page_number=" + page) : List.of());
      }
      try (Content.OnDisk drawn =
          new Content.OnDisk(Files.createTempFile("remblai-", ".pgm"), true)) {
        PdfImages.Drawn image = PdfImages.draw(file.path(), page);
        write(image.grey(), drawn.path());
        return tesseract.read(drawn.path(), List.of("--dpi", String.valueOf(image.dpi())));
      }
    }
  }

  /** As a portable graymap, which costs no time to pack or unpack. */
  private static void write(BufferedImage grey, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(("P5\n" + grey.getWidth() + " " + grey.getHeight() + "\n255\n").getBytes(US_ASCII));
      out.write(((DataBufferByte) grey.getRaster().getDataBuffer()).getData());
    }
  }
}
