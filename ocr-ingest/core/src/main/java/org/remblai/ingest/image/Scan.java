package org.remblai.ingest.image;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.remblai.common.failure.BadInputException;

/**
 * A sheet's image as a browser can show it.
 *
 * @param width that of the original, in pixels, as is {@code height}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Scan(byte[] image, int width, int height) {
  public static final int MOST_BYTES = 16 << 20;
  static final int LONGEST_SIDE = 4000;

  /**
   * Reads a JPEG, PNG or TIFF file. A TIFF, or an image that is too large, becomes a JPEG.
   *
   * @param frame which of the file's images, from 0
   */
  public static Scan read(Path file, int frame) {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new BadInputException(file + ": it is no JPEG, PNG or TIFF image; convert it to one");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in);
        return read(file, reader, frame);
      } finally {
        reader.dispose();
      }
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The JDK's decoders answer a damaged file with unchecked exceptions of many kinds.
      throw new BadInputException(
          file
              + ": the image cannot be read ("
              + e.getMessage()
              + "); save it again as JPEG or PNG",
          e);
    }
  }

  private static Scan read(Path file, ImageReader reader, int frame) throws IOException {
    int width = reader.getWidth(frame);
    int height = reader.getHeight(frame);
    int longest = Math.max(width, height);
    if (longest <= LONGEST_SIDE && Files.size(file) <= MOST_BYTES) {
      byte[] bytes = Files.readAllBytes(file);
      if (ImageType.of(bytes).isPresent()) {
        return new Scan(bytes, width, height);
      }
    }
    // Skipping rows while decoding bounds the memory; smooth scaling then does the rest.
    int step = Math.floorDiv(longest - 1, LONGEST_SIDE * 3 / 2) + 1;
    ImageReadParam sparse = reader.getDefaultReadParam();
    sparse.setSourceSubsampling(step, step, 0, 0);
    return new Scan(jpeg(reader.read(frame, sparse)), width, height);
  }

  private static byte[] jpeg(BufferedImage source) throws IOException {
    double scale =
        Math.min(1, (double) LONGEST_SIDE / Math.max(source.getWidth(), source.getHeight()));
    int width = (int) Math.max(1, Math.round(source.getWidth() * scale));
    int height = (int) Math.max(1, Math.round(source.getHeight() * scale));
    BufferedImage shown = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D canvas = shown.createGraphics();
    canvas.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    canvas.drawImage(source, 0, 0, width, height, Color.WHITE, null);
    canvas.dispose();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImageIO.write(shown, "jpeg", out);
    return out.toByteArray();
  }
}
