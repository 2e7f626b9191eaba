package org.remblai.ingest.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Size;
import org.remblai.common.page.Word;
import org.remblai.common.task.Unit;
import org.remblai.ingest.source.Library;
import org.remblai.ingest.source.ReadOptions;
import org.remblai.ingest.source.Readings;
import org.remblai.ingest.source.Samples;

class MarkupTest {
  @TempDir Path folder;

  private Readings read(String content) throws IOException {
    return Readings.of(Samples.write(folder, "page.xml", content));
  }

  private String text(String content) throws IOException {
    return CleanPage.whole(read(content).page()).text();
  }

  private static String block(String attributes, String word) {
    return "<TextBlock %s><TextLine><String CONTENT='%s'/></TextLine></TextBlock>"
        .formatted(attributes, word);
  }

  private static String region(String id, String inside) {
    return "<TextRegion id='%s'>%s</TextRegion>".formatted(id, inside);
  }

  private static String equiv(String text) {
    return "<TextEquiv><Unicode>" + text + "</Unicode></TextEquiv>";
  }

  @Test
  void altoGivesAHyphenatedWordOnceAndKeepsItsUnit() throws IOException {
    Page page =
        read("""
            <alto><Description><MeasurementUnit>inch1200</MeasurementUnit></Description>
            <Layout><Page WIDTH="6000" HEIGHT="9000.0"><PrintSpace><TextBlock>
            <TextLine><String CONTENT="rue"/><SP/>
              <String CONTENT="Dau" SUBS_TYPE="HypPart1" SUBS_CONTENT="Dauphine" WC="0.93"
                HPOS="600" VPOS="900" WIDTH="299.6" HEIGHT="90"/><HYP CONTENT="173"/></TextLine>
            <TextLine><String CONTENT="phine" SUBS_TYPE="HypPart2" SUBS_CONTENT="Dauphine"/></TextLine>
            </TextBlock></PrintSpace></Page></Layout></alto>
            """)
            .page();
    Sheet sheet = page.sheets().get(0);

    assertThat(page.text()).isEqualTo("rue Dau-\nphine");
    assertThat(CleanPage.of(page).text()).isEqualTo("rue Dauphine");
    assertThat(sheet.size()).isEqualTo(new Size(6000, 9000, Size.LengthUnit.INCH1200));
    assertThat(sheet.blocks().get(0).lines().get(0).words().get(1))
        .isEqualTo(new Word(4, 8, new Box(600, 900, 300, 90), 93));
  }

  @Test
  void offsetsCountCodePoints() throws IOException {
    Page page =
        read("<alto><Page><TextLine><String CONTENT='𠮷田'/><String CONTENT='Dupont'/></TextLine></Page></alto>")
            .page();
    assertThat(page.text()).isEqualTo("𠮷田 Dupont");
    assertThat(page.sheets().get(0).blocks().get(0).lines().get(0).words())
        .map(Word::start)
        .containsExactly(0, 3);
  }

  @Test
  void altoFollowsItsReadingOrderOrItsChainOfBlocks() throws IOException {
    String layout =
        "<Layout><Page><PrintSpace>"
            + block("ID='a' IDNEXT='c'", "A")
            + block("ID='b'", "B")
            + block("ID='c' IDNEXT='b'", "C")
            + "</PrintSpace></Page></Layout></alto>";
    String order =
        "<ReadingOrder><OrderedGroup><ElementRef REF='c'/></OrderedGroup></ReadingOrder>";

    assertThat(text("<alto>" + layout)).isEqualTo("A\nC\nB");
    assertThat(text("<alto>" + order + layout)).isEqualTo("C\nA\nB");
  }

  @Test
  void altoMarginsAreSetAsideAtTheirOwnEnds() throws IOException {
    Page page =
        read("<alto><Layout><Page><TopMargin>%s</TopMargin><BottomMargin>%s</BottomMargin><PrintSpace>%s</PrintSpace></Page></Layout></alto>"
                .formatted(block("", "Bakers"), block("", "1854"), block("", "Aubert")))
            .page();
    assertThat(page.text()).isEqualTo("Bakers\nAubert\n1854");
    assertThat(CleanPage.of(page).text()).isEqualTo("Aubert");
  }

  @Test
  void pageXmlKeepsARegionThatItsOrderOmits() throws IOException {
    String order =
        """
        <ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="b"/>
        <RegionRefIndexed index="2" regionRef="c"/></OrderedGroup></ReadingOrder>
        """;
    String regions = region("a", equiv("A")) + region("b", equiv("B")) + region("c", equiv("C"));
    assertThat(text("<PcGts><Page>" + order + regions + "</Page></PcGts>")).isEqualTo("C\nB\nA");
  }

  @Test
  void pageXmlTakesTheLowestIndexOrElseTheWords() throws IOException {
    String lines =
        """
        <TextLine><TextEquiv index="1"><Unicode>wrong</Unicode></TextEquiv>
          <TextEquiv index="0"><Unicode>right</Unicode></TextEquiv></TextLine>
        <TextLine><Word>%s</Word><Word><Glyph>%s</Glyph><Glyph>%s</Glyph></Word></TextLine>
        """
            .formatted(equiv("built"), equiv("u"), equiv("p"));
    assertThat(text("<PcGts><Page>" + region("a", lines + equiv("stale")) + "</Page></PcGts>"))
        .isEqualTo("right\nbuilt up");
  }

  @Test
  void abbyyPassesOverVariants() throws IOException {
    assertThat(
            text(
                """
                <document><page><block><row><cell><text><par><line><formatting>
                  <wordRecVariants><wordRecVariant><variantText>no<charParams>n</charParams>
                  </variantText></wordRecVariant></wordRecVariants>
                  <charParams><charRecVariants><charRecVariant>o</charRecVariant></charRecVariants>
                  a</charParams><charParams/><charParams>b</charParams>
                </formatting></line></par></text></cell></row></block></page></document>
                """))
        .isEqualTo("a b");
  }

  @Test
  void hocrNeedsNeitherXmlNorEveryLevel() throws IOException {
    Page page =
        read("""
            <html><head><title/><meta charset=utf-8></head><body><div class=ocr_page>
            <div class=ocr_pageno>12</div>
            <p><span class=ocr_header><span class=ocrx_word>Café</span><span class=ocrx_word
              ><span class=alternatives><ins>Noir</ins><del>Nair</del></span></span></span>
            <p>loose&nbsp;text<br><span class=ocrx_word>
              <span class=ocrx_cinfo>o</span> <span class=ocrx_cinfo>k</span></span>
            """)
            .page();
    assertThat(page.text()).isEqualTo("12\nCafé Noir\nloose\u00A0text\nok");
    assertThat(CleanPage.of(page).text()).isEqualTo("Café Noir\nloose text\nok");
  }

  @Test
  void noDtdOrEntityIsLoaded() throws IOException {
    try (Library library = new Library()) {
      String doctype = "<!DOCTYPE %s SYSTEM '" + library.address("dtd") + "'%s>\n";
      String entity = " [<!ENTITY name SYSTEM '" + library.address("entity") + "'>]";
      String hocr = "<html><div class='ocr_page'>Aubert</div></html>";

      assertThat(text(doctype.formatted("alto", "") + Samples.alto("Aubert"))).isEqualTo("Aubert");
      assertThat(text(doctype.formatted("html", "") + hocr)).isEqualTo("Aubert");
      assertThat(read(doctype.formatted("alto", entity) + "<alto>&name;</alto>").refusal())
          .contains("page.xml, line 2", "no DTD is ever loaded");
      assertThat(read(doctype.formatted("alto", entity) + Samples.alto("&name;")).refusal())
          .contains("no DTD is ever loaded");
      assertThat(library.requests()).isEmpty();
    }
  }

  @Test
  void theEncodingIsTheUsersOrTheMarksOrTheDeclared() throws IOException {
    String declared = "<?xml version='1.0' encoding='%s'?>" + Samples.alto("Sénat");
    byte[] misdeclared = declared.formatted("UTF-8").getBytes(ISO_8859_1);
    Samples.write(folder, "a.xml", declared.formatted("ISO-8859-1").getBytes(ISO_8859_1));
    Samples.write(folder, "b.xml", declared.formatted("UTF-8").getBytes(UTF_16));
    Samples.write(folder, "b2.xml", declared.formatted("windows-1252").getBytes("windows-1252"));
    Path wrong = Samples.write(folder, "c.xml", misdeclared);

    Readings readings = Readings.of(folder);
    assertThat(readings.texts()).containsExactly("Sénat", "Sénat", "Sénat");
    assertThat(readings.refusal()).contains("c.xml", "--encoding");
    assertThat(Readings.of(new ReadOptions(Unit.PAGE, ISO_8859_1), wrong).texts())
        .containsExactly("Sénat");
  }

  @Test
  void aVolumeThatIsCutShortKeepsItsFirstPages() throws IOException {
    String alto = Samples.alto("a", "b", "c");
    Readings readings = read(alto.substring(0, alto.indexOf("'c'")));
    assertThat(readings.ids()).containsExactly("page/0001", "page/0002");
    assertThat(readings.refusal()).contains("page.xml, line 4: the XML is damaged");
  }

  @Test
  void depthAndSizeHaveLimits() throws IOException {
    assertThat(read("<alto><Page>" + "<ComposedBlock>".repeat(50_000)).refusal())
        .contains("nest past the limit of 200");
    assertThat(
            read("<alto><Page>" + " ".repeat(65 * OcrLimits.MEGABYTE) + "</Page></alto>").refusal())
        .contains("over the limit of 64 MB");
    assertThat(text("<html><div class=ocr_page>" + "<span>".repeat(50_000) + "deep"))
        .isEqualTo("deep");
  }
}
