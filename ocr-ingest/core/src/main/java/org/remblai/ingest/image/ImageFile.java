package org.remblai.ingest.image;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.apache.commons.io.function.IOFunction;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.OcrLimits;

/** Opens a JPEG, PNG, TIFF or JPEG 2000 file. Its refusals leave it to the caller to name it. */
public final class ImageFile {
  private ImageFile() {}

  /** How many images it holds. The count stops past the limit, since a TIFF's list may loop. */
  public static int count(Path file) {
    return with(
        file,
        reader -> {
          int count = 0;
          while (count <= OcrLimits.PAGES_IN_FILE && has(reader, count)) {
            count++;
          }
          return count;
        });
  }

  private static boolean has(ImageReader reader, int frame) throws IOException {
    try {
      return reader.getWidth(frame) > 0;
    } catch (IndexOutOfBoundsException end) {
      return false;
    }
  }

  /** Refuses an image that is too large, by its header alone. */
  public static void checkPixels(Path file, int frame) {
    checkPixels(with(file, reader -> (long) reader.getWidth(frame) * reader.getHeight(frame)));
  }

  static void checkPixels(long pixels) {
    if (pixels > OcrLimits.PIXELS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "its image has %,d pixels, over the limit of %,d; lower its resolution",
              pixels,
              OcrLimits.PIXELS));
    }
  }

  /** Refuses to unpack here an image that could use up the process's memory. */
  static void checkMemory(long pixels, int bytesEach) {
    checkPixels(pixels);
    if (pixels * bytesEach > Runtime.getRuntime().maxMemory() / 2) {
      throw new BadInputException(
          "its image needs more memory than Java has; raise -Xmx, or lower its resolution");
    }
  }

  static <T> T with(Path file, IOFunction<ImageReader, T> use) {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new BadInputException(
            "it is no JPEG, PNG, TIFF or JPEG 2000 image; convert it to one");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in);
        return use.apply(reader);
      } finally {
        reader.dispose();
      }
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The decoders answer a damaged file with unchecked exceptions of many kinds.
      throw new BadInputException(
          "the image cannot be read (" + e.getMessage() + "); save it again as JPEG or PNG", e);
    }
  }
}
