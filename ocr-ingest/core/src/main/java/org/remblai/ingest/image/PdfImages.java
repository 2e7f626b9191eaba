package org.remblai.ingest.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOFunction;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;
import org.remblai.common.failure.BadInputException;

/** The pages of a PDF as images. Its refusals leave it to the caller to name the file. */
public final class PdfImages {
  private static final int DPI = 300;

  /** Some scanners make a page as many points wide as its image has pixels. */
  private static final double MOST_PIXELS_DRAWN = 40e6;

  /** A page in 8-bit grey. */
  public record Drawn(BufferedImage grey, int dpi) {}

  private PdfImages() {}

  public static int count(Path file) {
    return with(file, PDDocument::getNumberOfPages);
  }

  /** Draws a page, numbered from 0. */
  public static Drawn draw(Path file, int page) {
    return with(
        file,
        document -> {
          PDRectangle crop = document.getPage(page).getCropBox();
          double inches = Math.abs((double) crop.getWidth() * crop.getHeight()) / (72 * 72);
          float dpi = (float) Math.min(DPI, Math.sqrt(MOST_PIXELS_DRAWN / inches));
          return new Drawn(
              new Renderer(document).renderImageWithDPI(page, dpi, ImageType.GRAY),
              Math.max(70, (int) dpi));
        });
  }

  /** Refuses an image that is too large before it is unpacked. */
  private static final class Renderer extends PDFRenderer {
    Renderer(PDDocument document) {
      super(document);
    }

    @Override
    protected PageDrawer createPageDrawer(PageDrawerParameters parameters) throws IOException {
      return new PageDrawer(parameters) {
        @Override
        public void drawImage(PDImage image) throws IOException {
          ImageFile.checkMemory(
              (long) image.getWidth() * image.getHeight(),
              "jpx".equals(image.getSuffix()) ? 16 : image.getBitsPerComponent() == 1 ? 2 : 8);
          try {
            super.drawImage(image);
          } catch (IOException e) {
            // PDFBox would only log it, and leave the page blank.
            throw damaged(e);
          }
        }
      };
    }
  }

  private static <T> T with(Path file, IOFunction<PDDocument, T> use) {
    try (PDDocument document = Loader.loadPDF(file.toFile())) {
      return use.apply(document);
    } catch (InvalidPasswordException e) {
      throw new BadInputException("the PDF is locked; save a copy with no password", e);
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw damaged(e);
    }
  }

  private static BadInputException damaged(Throwable cause) {
    return new BadInputException(
        "the PDF is damaged (" + cause.getMessage() + "); get a fresh copy", cause);
  }
}
