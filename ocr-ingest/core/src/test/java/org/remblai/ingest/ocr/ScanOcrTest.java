package org.remblai.ingest.ocr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.page.Sheet;
import org.remblai.ingest.image.Scan;
import org.remblai.ingest.image.ScanFolder;
import org.remblai.ingest.source.Reading;
import org.remblai.ingest.source.Readings;
import org.remblai.ingest.source.ScanListing;
import org.remblai.ingest.source.WatchedFolder;
import org.remblai.testing.TypedScan;

class ScanOcrTest {
  @TempDir Path folder;
  Path scans;
  final List<String> failures = new ArrayList<>();

  @BeforeEach
  void createFolder() throws IOException {
    scans = Files.createDirectories(folder.resolve("library/scans"));
  }

  private ScanOcr ocr(Supplier<Tesseract> tesseract) {
    return new ScanOcr(tesseract, folder.resolve("kept"), (done, total, engine) -> {});
  }

  private ScanOcr real() {
    TypedScan.requireTesseract();
    return ocr(() -> Tesseract.installed("eng"));
  }

  /** A program that answers as Tesseract does, and runs {@code reading} for a page. */
  private Tesseract standIn(String reading, String languages, Duration patience)
      throws IOException {
    Path program = folder.resolve("stand-in");
    Files.writeString(
        program,
        """
        #!/bin/sh
        case "$1" in
          --version) echo 'tesseract 5.9.9' ;;
          --list-langs) printf 'List of languages:\\neng\\n' ;;
          *) %s ;;
        esac
        """
            .formatted(reading));
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    return new Tesseract(program.toString(), languages, patience);
  }

  private Path write(String name, String format, String text) throws IOException {
    assertThat(ImageIO.write(TypedScan.of(text), format, scans.resolve(name).toFile())).isTrue();
    return scans.resolve(name);
  }

  private void tiff(String name, String... pages) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    try (ImageOutputStream out = ImageIO.createImageOutputStream(scans.resolve(name).toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (String page : pages) {
        writer.writeToSequence(new IIOImage(TypedScan.of(page), null, null), null);
      }
      writer.endWriteSequence();
    }
  }

  private void pdf(String name, String text) throws IOException {
    BufferedImage image = TypedScan.of(text);
    try (PDDocument document = new PDDocument()) {
      PDRectangle size = new PDRectangle(image.getWidth() * 0.24f, image.getHeight() * 0.24f);
      document.addPage(new PDPage(size));
      try (PDPageContentStream drawing = new PDPageContentStream(document, document.getPage(0))) {
        drawing.drawImage(
            LosslessFactory.createFromImage(document, image),
            0,
            0,
            size.getWidth(),
            size.getHeight());
      }
      document.save(scans.resolve(name).toFile());
    }
  }

  private OcrFolder.Counts save(ScanOcr ocr, Path out) throws IOException {
    Map<String, Path> found = ScanListing.of(List.of(scans), failures::add);
    return new OcrFolder(out, ocr).write(found, failures::add);
  }

  @Test
  void everyKindOfScanGivesTheSamePagesAtOnceAndThroughSavedFiles() throws IOException {
    ScanOcr ocr = real();
    write("-a $(touch x); \"b\".jpg", "jpeg", "Harbour dues");
    write("c.png", "png", "Market tolls");
    write("d.jp2", "jpeg2000", "Bridge money");
    tiff("e.tif", "First voyage", "Second voyage");
    pdf("f.pdf", "Window tax");

    Readings direct = Readings.of(Readings.PAGES.with(ocr), scans);
    Path out = folder.resolve("elsewhere/ocr");
    assertThat(save(ocr, out)).isEqualTo(new OcrFolder.Counts(5, 0, 0));
    Readings saved = Readings.of(out);

    assertThat(direct.texts())
        .containsExactly(
            "Harbour dues",
            "Market tolls",
            "Bridge money",
            "First voyage",
            "Second voyage",
            "Window tax")
        .isEqualTo(saved.texts());
    assertThat(saved.ids()).isEqualTo(direct.ids()).endsWith("c", "d", "e/0001", "e/0002", "f");
    for (Map.Entry<Path, Readings> source : Map.of(scans, direct, out, saved).entrySet()) {
      assertThat(source.getValue().pages())
          .allSatisfy(
              page -> {
                Sheet sheet = page.sheets().get(0);
                assertThat(String.valueOf(sheet.ocr())).matches("tesseract \\d.* \\(-l eng .*");
                ScanFolder.Found found =
                    new ScanFolder(source.getKey())
                        .find(page.id(), List.of(sheet.image()), 0)
                        .orElseThrow();
                assertThat(found.frame()).isEqualTo(page.id().endsWith("0002") ? 1 : 0);
                assertThat(Scan.read(found.file(), found.frame()).width())
                    .isEqualTo(sheet.size().width());
              });
    }
  }

  @Test
  void aScanOnItsHeadIsNamedAtOnceAndThroughItsSavedFile() throws IOException {
    ScanOcr ocr = real();
    String text =
        "Harbour dues were paid in March\nMarket tolls were raised by the mayor\nBridge money was given up that year";
    BufferedImage upright = ImageIO.read(write("upright.png", "png", text).toFile());
    int width = upright.getWidth();
    int height = upright.getHeight();
    BufferedImage turned = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    turned.createGraphics().drawImage(upright, width, height, -width, -height, null);
    ImageIO.write(turned, "png", scans.resolve("turned.png").toFile());
    save(ocr, folder.resolve("ocr"));

    assertThat(Readings.of(Readings.PAGES.with(ocr), scans).notes())
        .isEqualTo(Readings.of(folder.resolve("ocr")).notes())
        .singleElement()
        .asString()
        .startsWith("turned: Tesseract was unsure");
  }

  @Test
  void aDamagedOrHugeImageFailsAlone() throws IOException {
    byte[] png = Files.readAllBytes(write("good.png", "png", "Harbour dues"));
    Files.write(scans.resolve("cut.png"), Arrays.copyOf(png, png.length / 2));
    Files.write(
        scans.resolve("huge.png"),
        ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 20_000).array());
    Files.writeString(scans.resolve("list.jpg"), scans.resolve("good.png").toString());

    assertThat(save(real(), folder.resolve("ocr"))).isEqualTo(new OcrFolder.Counts(1, 0, 2));
    assertThat(failures)
        .satisfiesExactly(
            list -> assertThat(list).contains("list.jpg: it is no image"),
            cut -> assertThat(cut).contains("cut.png: Tesseract cannot read it"),
            huge ->
                assertThat(huge)
                    .contains("huge.png: its image has 400,000,000 pixels, over the limit"));
  }

  @Test
  void workIsTakenUpWhereItStoppedAndAFailedPageKeepsItsPlace() throws IOException {
    tiff("a.tif", "one", "two", "three");
    Path calls = folder.resolve("calls");
    Path mended = folder.resolve("mended");
    String reading =
        "echo >> '%s'; case \"$*\" in *number=1*) test -e '%s' || exit 1;; esac; echo \"<div class='ocr_page'>read</div>\""
            .formatted(calls, mended);
    Tesseract tesseract = standIn(reading, "eng", Duration.ofMinutes(1));
    Path out = folder.resolve("ocr");

    assertThat(save(ocr(() -> tesseract), out).failed()).isEqualTo(1);
    assertThat(Readings.of(out).ids()).containsExactly("a/0001", "a/0003");
    assertThat(Readings.of(out).refusal()).contains("a.tif: page 2: Tesseract cannot read it");

    Files.createFile(mended);
    assertThat(save(ocr(() -> tesseract), out).read()).isEqualTo(1);
    assertThat(save(ocr(() -> tesseract), out).unchanged()).isEqualTo(1);
    assertThat(Files.readAllLines(calls)).hasSize(4);

    tiff("a.tif", "another", "scan", "altogether");
    assertThat(save(ocr(() -> tesseract), out).read()).isEqualTo(1);
  }

  @Test
  void aWatchedFolderOfScansAloneWaitsForNoOcrFile() throws IOException {
    write("a.png", "png", "one");
    Tesseract tesseract =
        standIn("echo \"<div class='ocr_page'>read</div>\"", "eng", Duration.ofMinutes(1));
    Instant[] now = {Instant.EPOCH};
    InstantSource time = () -> now[0];
    WatchedFolder watched =
        new WatchedFolder(
            scans, Readings.PAGES.with(ocr(() -> tesseract)), time.withZone(ZoneOffset.UTC));
    List<Reading> given = new ArrayList<>();

    watched.poll(given::add);
    now[0] = now[0].plus(WatchedFolder.QUIET);
    watched.poll(given::add);
    assertThat(new Readings(given).texts()).containsExactly("read");
  }

  @Test
  void someoneElsesFileIsNeverReplaced() throws IOException {
    write("a.png", "png", "one");
    Path theirs = Files.writeString(scans.resolve("a.hocr"), "<html>corrected</html>");
    Tesseract tesseract = standIn("exit 1", "eng", Duration.ofMinutes(1));

    save(ocr(() -> tesseract), scans);
    assertThat(theirs).hasContent("<html>corrected</html>");
    assertThat(failures).singleElement().asString().contains("is there already");
  }

  @Test
  void aPageThatTakesTooLongIsStopped() throws IOException {
    write("a.png", "png", "one");
    Tesseract tesseract = standIn("exec sleep 600", "eng", Duration.ofSeconds(2));
    assertThat(Readings.of(Readings.PAGES.with(ocr(() -> tesseract)), scans).refusal())
        .contains("a.png: its OCR is over the limit of 2 seconds");
  }

  @Test
  void whatIsMissingIsNamedWithTheWayToInstallIt() throws IOException {
    write("a.png", "png", "one");
    Files.writeString(scans.resolve("b.txt"), "typed");
    Duration minute = Duration.ofMinutes(1);
    Readings readings =
        Readings.of(
            Readings.PAGES.with(
                ocr(() -> new Tesseract(folder.resolve("none").toString(), "eng", minute))),
            scans);

    assertThat(readings.refusal()).contains("a.png", "`apt install tesseract-ocr`");
    assertThat(readings.texts()).containsExactly("typed");
    assertThatThrownBy(() -> standIn("exit 1", "eng+chi_sim", minute))
        .hasMessageContaining("`apt install tesseract-ocr-chi-sim`");
    assertThatThrownBy(() -> standIn("exit 1", "French", minute))
        .hasMessageContaining("no language named French; give its code")
        .hasMessageNotContaining("apt install");
    assertThatThrownBy(() -> standIn("exit 1", "../eng", minute))
        .hasMessageContaining("is not as Tesseract names them");
  }
}
