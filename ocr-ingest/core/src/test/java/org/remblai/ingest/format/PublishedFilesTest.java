package org.remblai.ingest.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.json.Json;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Word;
import org.remblai.common.task.Unit;
import org.remblai.ingest.source.ReadOptions;
import org.remblai.ingest.source.Readings;
import org.remblai.testing.Checkout;

/** Files as libraries and engines publish them. No link in them leads to a request. */
class PublishedFilesTest {
  private static Readings read(String name) {
    return Readings.of(Checkout.shared("data/ocr-formats/" + name));
  }

  private static String text(String name) {
    return String.join("\n", read(name).texts());
  }

  /**
   * The counts are those of the files' own words, and of their lines once those cut in two are
   * whole.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          alto/abbyy-v4-softhyphen.xml     | 81  | 435  | con el poderoso
          alto/bnf-alto-prod-latin1.xml    | 364 | 2398 | extraordinaires.—
          alto/kraken-v4-readingorder.xml  | 31  | 86   | בשאול
          alto/loc-v1-alternatives.xml     | 830 | 4430 | Henry C Hall average
          alto/small-v3.xml                | 3   | 16   | das verſprochene zu
          alto/v4-no-sp.xml                | 20  | 117  | Die Zahl derer, welche
          page/larex-multi-textequiv.xml   | 35  | 0    | Locke scheint fortgefahren
          abbyy/finereader10.xml           | 29  | 0    | jugement devant eux
          hocr/softhyphen.html             | 43  | 432  | eng verbunden mit
          hocr/ocropy-sample.html          | 37  | 0    | Alice was beginning
          """)
  void everyLineAndWordIsRead(String name, int lines, int words, String phrase) {
    Page page = read(name).page();
    List<Line> found =
        page.sheets().get(0).blocks().stream().flatMap(block -> block.lines().stream()).toList();

    assertThat(found).hasSize(lines).allMatch(line -> line.box() != null);
    assertThat(found.stream().mapToInt(line -> line.words().size()).sum()).isEqualTo(words);
    assertThat(CleanPage.of(page).text()).contains(phrase);
    assertThat(Json.read(Json.bytes(page), Page.class)).isEqualTo(page);
  }

  @ParameterizedTest
  @CsvSource({
    "alto/mannheim-v2.alto, hocr/mannheim-abbyy.hocr",
    "alto/escriptorium-v4.xml, page/escriptorium-2019.xml"
  })
  void theSamePageInTwoFormatsGivesTheSameText(String one, String other) {
    assertThat(text(one)).isNotBlank().isEqualTo(text(other));
  }

  @Test
  void aTextLayerGivesTheLinesOfTheSameRun() {
    assertThat(text("pdf/tesseract-text-layer.pdf"))
        .isEqualTo(text("pdf/tesseract-text-layer.txt").replace("\n\n", "\n"));
    assertThat(text("pdf/scan-with-text-layer.pdf")).contains("Percentage [note 3]");
  }

  /** Its PAGE files put a space before some punctuation, of which its ALTO has no trace. */
  @Test
  void bothGroupsOfAMetsFileGiveTheSameWords() {
    Path mets = Checkout.shared("data/ocr-formats/mets/ocrd-kant/mets.xml");
    Readings page = Readings.of(mets);
    Readings alto = Readings.of(new ReadOptions(Unit.PAGE, null, "OCR-D-GT-ALTO", List.of()), mets);

    assertThat(page.notes()).singleElement().asString().contains("OCR-D-GT-PAGE was read");
    assertThat(alto.pages())
        .map(PublishedFilesTest::letters)
        .hasSize(2)
        .isEqualTo(page.pages().stream().map(PublishedFilesTest::letters).toList());
  }

  /** A drop capital joins its word, unless a reading order states them apart. */
  private static String letters(Page page) {
    return CleanPage.whole(page).text().replaceAll("\\s", "");
  }

  @Test
  void regionsAndTheirLinesComeInReadingOrder() {
    assertThat(text("page/reading-order-differs.xml"))
        .startsWith("79\nHerr Konfrater")
        .containsSubsequence("75.", "Wittwen", "er Lord", "Mylord", "76. Die");
    assertThat(text("page/table-region-2019.xml")).isEqualTo("1 2 3\n4 5 6\n7 8 9");
  }

  @Test
  void charactersMakeWords() {
    Page page = read("abbyy/finereader8-charparams.xml").page();
    assertThat(page.text()).startsWith("81\nII.\nAus Stuttgart.");
    assertThat(page.sheets().get(0).blocks().get(0).lines().get(0).words())
        .containsExactly(new Word(0, 2, new Box(851, 215, 41, 34), 94));
  }

  @Test
  void aVolumeInOneFileIsNumbered() {
    List<Page> pages = read("hocr/tesseract-33-pages.hocr").pages();
    assertThat(pages).hasSize(33);
    assertThat(pages.get(0).next()).isEqualTo("tesseract-33-pages/0002");
    assertThat(pages.get(32).next()).isNull();
    assertThat(pages.get(32).sheets().get(0).image()).isEqualTo("max/452114306_0033.jpg");
  }

  @ParameterizedTest
  @CsvSource({
    "mets/bnf-18140401/18140401_1-METS.xml, 18140401_1-0002.jp2",
    "iiif/newspaper_issue_1-manifest.json, newspaper-p2/full/max/0/default.jpg",
    "iiif/newspaper_issue_1-manifest-seeAlso.json, newspaper-p2/full/max/0/default.jpg"
  })
  void aCatalogueGivesItsPagesAndTheirScans(String name, String secondScan) {
    Readings readings = read(name);
    assertThat(readings.all()).hasSize(2);
    assertThat(readings.pages().get(1).sheets().get(0).image()).endsWith(secondScan);
  }
}
