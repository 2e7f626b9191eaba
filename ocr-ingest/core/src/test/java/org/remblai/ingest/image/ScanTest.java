package org.remblai.ingest.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.failure.BadInputException;

class ScanTest {
  @TempDir Path folder;

  @Test
  void aSmallPngIsSentAsItIs() throws IOException {
    Path file = image("small.png", "png", 40, 60);

    assertThat(Scan.read(file, 0).image()).isEqualTo(Files.readAllBytes(file));
  }

  @Test
  void aLargeTiffBecomesABoundedJpegThatRemembersItsSize() throws IOException {
    Scan scan = Scan.read(image("large.tif", "tiff", 200, 10_000), 0);

    BufferedImage shown = ImageIO.read(new ByteArrayInputStream(scan.image()));
    assertThat(ImageType.of(scan.image())).contains(ImageType.JPEG);
    assertThat(List.of(shown.getWidth(), shown.getHeight())).containsExactly(80, Scan.LONGEST_SIDE);
    assertThat(List.of(scan.width(), scan.height())).containsExactly(200, 10_000);
  }

  @Test
  void aDamagedFileOrAMissingFrameIsRefusedByName() throws IOException {
    Path whole = image("whole.tif", "tiff", 40, 60);
    Path cut = Files.write(folder.resolve("cut.tif"), Arrays.copyOf(Files.readAllBytes(whole), 30));
    Path text = Files.writeString(folder.resolve("text.jpg"), "not an image");

    assertThatThrownBy(() -> Scan.read(cut, 0))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cut.tif");
    assertThatThrownBy(() -> Scan.read(text, 0))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("text.jpg");
    assertThatThrownBy(() -> Scan.read(whole, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("whole.tif");
  }

  private Path image(String name, String format, int width, int height) throws IOException {
    Path file = folder.resolve(name);
    ImageIO.write(
        new BufferedImage(width, height, BufferedImage.TYPE_BYTE_BINARY), format, file.toFile());
    return file;
  }
}
