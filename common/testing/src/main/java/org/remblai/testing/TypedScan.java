package org.remblai.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Scans for tests, printed from their text. */
public final class TypedScan {
  private static final int MARGIN = 100;
  private static final int COLUMN = 600;
  private static final int LINE = 64;

  private TypedScan() {}

  /** Skips a test where Tesseract is not installed. In CI the test goes on, and fails. */
  public static void requireTesseract() {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    boolean installed =
        Stream.of(path.split(File.pathSeparator))
            .anyMatch(folder -> new File(folder, "tesseract").canExecute());
    assumeTrue(installed || "true".equals(System.getenv("CI")), "Tesseract is not installed");
  }

  /** Ten-point type at 300 dpi. A tab goes on to the next column. */
  public static BufferedImage of(String text) {
    List<String[]> lines = text.lines().map(line -> line.split("\t", -1)).toList();
    int columns = lines.stream().mapToInt(cells -> cells.length).max().orElse(1);
    BufferedImage image =
        new BufferedImage(
            2 * MARGIN + columns * COLUMN,
            2 * MARGIN + lines.size() * LINE,
            BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D layout = image.createGraphics();
    layout.setColor(Color.WHITE);
    layout.fillRect(0, 0, image.getWidth(), image.getHeight());
    layout.setColor(Color.BLACK);
    layout.setFont(new Font(Font.SERIF, Font.PLAIN, 42));
    layout.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    for (int row = 0; row < lines.size(); row++) {
      for (int column = 0; column < lines.get(row).length; column++) {
        layout.drawString(
            lines.get(row)[column], MARGIN + column * COLUMN, MARGIN + (row + 1) * LINE);
      }
    }
    layout.dispose();
    return image;
  }
}
