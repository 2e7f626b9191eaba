package org.remblai.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.page.Page;
import org.remblai.common.page.Span;
import org.remblai.common.task.Unit;
import org.remblai.ingest.source.ReadOptions;
import org.remblai.ingest.source.Readings;
import org.remblai.ingest.source.Samples;

class PlainTextTest {
  private static final String TEXT = "Bérard (Léon), épicier à Besançon, rue Dau-\nphine, 12.\n";

  @TempDir Path folder;

  private Readings read(byte[] content) throws IOException {
    return Readings.of(Samples.write(folder, "page.txt", content));
  }

  @ParameterizedTest
  @CsvSource({"windows-1252", "ISO-8859-1", "UTF-16", "x-UTF-16LE-BOM"})
  void anotherEncodingGivesTheSamePage(String encoding) throws IOException {
    assertThat(read(TEXT.getBytes(encoding)).page()).isEqualTo(Page.ofText("page", TEXT.strip()));
  }

  @Test
  void aMarkAndOtherLineEndsGiveTheSamePage() throws IOException {
    for (String saved :
        List.of(
            "\uFEFF" + TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace('\n', '\r'), TEXT + "\f")) {
      assertThat(read(saved.getBytes(UTF_8)).page()).isEqualTo(Page.ofText("page", TEXT.strip()));
    }
  }

  @Test
  void decomposedAccentsGiveTheSameCleanText() throws IOException {
    assertThat(read(Normalizer.normalize(TEXT, Normalizer.Form.NFD).getBytes(UTF_8)).texts())
        .containsExactly("Bérard (Léon), épicier à Besançon, rue Dauphine, 12.");
  }

  @Test
  void formFeedsPartPagesAndABlankOneKeepsItsNumber() throws IOException {
    assertThat(read("one\f\fthree\f".getBytes(UTF_8)).pages())
        .containsExactly(
            new Page("page/0001", "one", "page/0002"),
            new Page("page/0002", "", "page/0003"),
            new Page("page/0003", "three", null));
  }

  @Test
  void aDocumentKeepsTheOffsetsOfItsFile() throws IOException {
    Path file = Samples.write(folder, "invoice.txt", "𠮷田\n\fTotal");
    Page page = Readings.of(ReadOptions.of(Unit.DOCUMENT), file).page();
    assertThat(page.id()).isEqualTo("invoice");
    assertThat(new Span(4, 9).of(page.text())).isEqualTo("Total");
    assertThat(List.of(page.sheetAt(1), page.sheetAt(4))).containsExactly(0, 1);
  }

  @Test
  void anEmptyFileIsABlankPageThatIsPointedOut() throws IOException {
    Readings readings = read(new byte[0]);
    assertThat(readings.page().text()).isEmpty();
    assertThat(readings.notes()).singleElement().asString().contains("page.txt: it is empty");
  }

  @Test
  void noiseThatLooksLikeMarkupIsText() throws IOException {
    assertThat(read("<j Aubert".getBytes(UTF_8)).texts()).containsExactly("<j Aubert");
  }

  @Test
  void binaryDataAndAnEndlessPageAreRefused() throws IOException {
    assertThat(read(new byte[500]).refusal()).contains("page.txt: it is not text");
    assertThat(read("a".repeat(OcrLimits.CHARACTERS + 1).getBytes(UTF_8)).refusal())
        .contains("limit of 4,000,000 characters");
  }
}
