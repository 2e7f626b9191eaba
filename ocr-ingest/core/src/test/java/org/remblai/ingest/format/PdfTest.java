package org.remblai.ingest.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.util.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.page.Box;
import org.remblai.common.page.Page;
import org.remblai.common.page.Size;
import org.remblai.common.page.Span;
import org.remblai.common.page.TextDigest;
import org.remblai.ingest.source.Readings;
import org.remblai.ingest.source.Samples;
import org.remblai.testing.Checkout;

class PdfTest {
  private static final List<String> LEFT =
      List.of("The keeper shall record each", "volume on the day that it", "arrives.");
  private static final List<String> RIGHT =
      List.of(
          "A reader must return every", "book before the reading room", "closes for the night.");

  @TempDir Path folder;

  private record Run(int x, int y, String text) {}

  private static PDDocument pdf(List<List<Run>> pages) throws IOException {
    PDDocument document = new PDDocument();
    for (List<Run> runs : pages) {
      PDPage page = new PDPage();
      document.addPage(page);
      try (PDPageContentStream drawing = new PDPageContentStream(document, page)) {
        for (Run run : runs) {
          drawing.beginText();
          drawing.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
          drawing.newLineAtOffset(run.x(), run.y());
          drawing.showText(run.text());
          drawing.endText();
        }
      }
    }
    return document;
  }

  private Readings read(PDDocument document) throws IOException {
    Path file = folder.resolve("file.pdf");
    try (document) {
      document.save(file.toFile());
    }
    return Readings.of(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"by column", "by row", "by row, out of step"})
  void twoColumnsComeOneAfterTheOther(String drawn) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (int row = 0; row < 3; row++) {
      runs.add(new Run(72, 700 - 14 * row, LEFT.get(row)));
      runs.add(new Run(250, (drawn.endsWith("step") ? 690 : 700) - 14 * row, RIGHT.get(row)));
    }
    if (drawn.equals("by column")) {
      runs.sort(Comparator.comparingInt(Run::x));
    }
    String title = "Rules of the library, as they were agreed by the council in March";
    runs.add(0, new Run(72, 720, title));

    assertThat(read(pdf(List.of(runs))).page().text())
        .isEqualTo(title + "\n" + String.join("\n", LEFT) + "\n" + String.join("\n", RIGHT));
  }

  @Test
  void aTableKeepsItsRows() throws IOException {
    List<Run> runs = new ArrayList<>();
    for (int row = 0; row < 3; row++) {
      runs.add(new Run(72, 700 - 14 * row, "Binding in half leather"));
      runs.add(new Run(300, 700 - 14 * row, "2 x 45.00 EUR"));
    }
    assertThat(read(pdf(List.of(runs))).page().text().lines())
        .hasSize(3)
        .containsOnly("Binding in half leather\t2 x 45.00 EUR");
  }

  @ParameterizedTest
  @CsvSource({"0, 90", "0, 180", "0, 270", "90, 0", "90, 90", "180, 0", "270, 90"})
  void turnedTextIsReadInWholeLines(int page, int text) throws IOException {
    PDDocument document = pdf(List.of(List.of()));
    document.getPage(0).setRotation(page);
    try (PDPageContentStream drawing = new PDPageContentStream(document, document.getPage(0))) {
      drawing.beginText();
      drawing.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
      drawing.setTextMatrix(Matrix.getRotateInstance(Math.toRadians(text), 300, 400));
      for (String line : LEFT) {
        drawing.showText(line);
        drawing.newLineAtOffset(0, -14);
      }
      drawing.setTextMatrix(Matrix.getRotateInstance(Math.toRadians(text + 90), 150, 150));
      drawing.showText("Office copy");
      drawing.endText();
    }
    assertThat(read(document).page().text()).isEqualTo(String.join("\n", LEFT) + "\nOffice copy");
  }

  @Test
  void aValueFollowsItsLabelWheneverItIsDrawn() throws IOException {
    List<Run> runs =
        List.of(
            new Run(160, 700, "Ms 412"),
            new Run(72, 700, "Shelf mark:"),
            new Run(160, 560, "vellum"),
            new Run(72, 630, "Given by the bishop in his will."),
            new Run(72, 560, "Binding:"));
    assertThat(read(pdf(List.of(runs))).page().text())
        .isEqualTo("Shelf mark: Ms 412\nGiven by the bishop in his will.\nBinding: vellum");
  }

  @Test
  void whatWasFilledInStandsBesideItsLabel() throws IOException {
    PDDocument document =
        pdf(
            List.of(
                List.of(
                    new Run(72, 700, "Reader"),
                    new Run(72, 600, "Staff"),
                    new Run(72, 500, "PIN"))));
    document
        .getPage(0)
        .setAnnotations(
            List.of(
                field(695, COSName.TX, new COSString("Zoë Marsh"), 0),
                field(595, COSName.BTN, COSName.getPDFName("Yes"), 0),
                field(495, COSName.TX, new COSString("1234"), 1 << 13)));
    Page page = read(document).page();
    assertThat(page.text()).isEqualTo("Reader Zoë Marsh\nStaff ☒\nPIN");
    assertThat(page.textDigest()).isEqualTo(TextDigest.of("Reader Staff PIN"));
  }

  private static PDAnnotation field(int y, COSName type, COSBase value, int flags) {
    COSDictionary field = new COSDictionary();
    field.setItem(COSName.FT, type);
    field.setItem(COSName.V, value);
    field.setInt(COSName.FF, flags);
    PDAnnotationWidget widget = new PDAnnotationWidget();
    widget.getCOSObject().setItem(COSName.PARENT, field);
    widget.setRectangle(new PDRectangle(130, y, 200, 18));
    return widget;
  }

  @Test
  void aWordHasItsBox() throws IOException {
    Page page = read(pdf(List.of(List.of(new Run(72, 720, "Aubert, baker"))))).page();
    Box box = page.zones(new Span(0, 6)).get(0).box();
    assertThat(page.sheets().get(0).size())
        .isEqualTo(new Size(10200, 13200, Size.LengthUnit.INCH1200));
    assertThat(List.of(box.x(), box.y(), box.height())).containsExactly(1200, 1040, 200);
  }

  @Test
  void withNoTextLayerItNeedsOcr() throws IOException {
    assertThat(read(pdf(List.of(List.of(), List.of()))).refusal())
        .contains("file.pdf: the PDF has no text layer, so it needs OCR");
  }

  @Test
  void onePageWithNoTextIsPointedOut() throws IOException {
    Readings readings = read(pdf(List.of(List.of(), List.of(new Run(72, 700, "Preface")))));
    assertThat(readings.texts()).containsExactly("", "Preface");
    assertThat(readings.notes()).singleElement().asString().contains("page 1 has no text");
  }

  @Test
  void withNoUnicodeMapItNeedsOcr() throws IOException {
    PDDocument document =
        Loader.loadPDF(Checkout.shared("data/ocr-formats/pdf/tesseract-text-layer.pdf").toFile());
    PDResources resources = document.getPage(0).getResources();
    for (COSName font : resources.getFontNames()) {
      resources.getFont(font).getCOSObject().removeItem(COSName.TO_UNICODE);
    }
    assertThat(read(document).refusal()).contains("no Unicode map", "needs OCR");
  }

  @Test
  void aLockedOrDamagedFileSaysSo() throws IOException {
    PDDocument locked = pdf(List.of(List.of(new Run(72, 700, "Private"))));
    locked.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
    assertThat(read(locked).refusal()).contains("the PDF is locked");
    assertThat(Readings.of(Samples.write(folder, "cut.pdf", "%PDF-1.7\n1 0 obj")).refusal())
        .contains("cut.pdf: the PDF is damaged");
  }
}
