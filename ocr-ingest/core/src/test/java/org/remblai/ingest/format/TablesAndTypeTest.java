package org.remblai.ingest.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.page.Block;
import org.remblai.common.page.CleanLine;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TextDigest;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.source.Readings;
import org.remblai.ingest.source.Samples;

class TablesAndTypeTest {
  @TempDir Path folder;

  private Page read(String name, String content) throws IOException {
    return Readings.of(Samples.write(folder, name, content)).page();
  }

  private static List<Block> blocks(Page page) {
    return page.sheets().get(0).blocks();
  }

  /** Every format's table is this one: a header, and a ship that spans two rows. */
  private static void assertShips(Page page) {
    assertThat(page.text()).isEqualTo("Ship\tCasks\nHope\t12\n30");
    assertThat(blocks(page))
        .extracting(Block::cell)
        .containsExactly(
            new TableCell(1, 1, 1, 1, 1, true),
            new TableCell(1, 1, 2, 1, 1, true),
            new TableCell(1, 2, 1, 2, 1, false),
            new TableCell(1, 2, 2, 1, 1, false),
            new TableCell(1, 3, 2, 1, 1, false));
  }

  private static String pageXml(String cell) {
    StringBuilder cells = new StringBuilder();
    for (String each : List.of("0 0 1 Ship", "1 0 2 Hope", "0 1 1 Casks", "1 1 1 12", "2 1 1 30")) {
      cells.append(cell.formatted((Object[]) each.split(" ", -1)));
    }
    return "<PcGts><Page><TableRegion id='t'>" + cells + "</TableRegion></Page></PcGts>";
  }

  @Test
  void pageXmlGivesItsCellsRowByRowInEitherSpelling() throws IOException {
    String line = "<TextLine><TextEquiv><Unicode>%s</Unicode></TextEquiv></TextLine>";
    Page page =
        read(
            "a.xml", pageXml("<TableCell row='%s' col='%s' rowSpan='%s'>" + line + "</TableCell>"));
    assertShips(page);
    assertThat(page.textDigest()).isEqualTo(TextDigest.of("Ship Hope Casks 12 30"));
    assertShips(
        read(
            "b.xml",
            pageXml(
                "<TextRegion><Roles><TableCellRole rowIndex='%s' columnIndex='%s' rowSpan='%s'/></Roles>"
                    + line
                    + "</TextRegion>")));
  }

  @Test
  void hocrGivesItsCells() throws IOException {
    assertShips(
        read(
            "a.hocr",
            """
            <html><body><div class='ocr_page'><table class='ocr_table'>
            <tr><th>Ship<th>Casks<tr><td rowspan=2>Hope<td>12<tr><td><span class='ocr_line'>30</span>
            </table></div></body></html>"""));
  }

  @Test
  void abbyyGivesItsCells() throws IOException {
    String rows =
        "<row><cell>[Ship]<cell>[Casks]</row><row><cell rowSpan='2'>[Hope]<cell>[12]</row><row><cell>[30]</row>";
    assertShips(
        read(
            "a.xml",
            "<document><page><block blockType='Table'>"
                + rows.replace("[", "<text><par><line><formatting>")
                    .replace("]", "</formatting></line></par></text></cell>")
                + "</block></page></document>"));
  }

  @Test
  void altoKeepsItsLabelsAndTypeAndReadsTheRightMarginLast() throws IOException {
    Page page =
        read(
            "a.xml",
            """
            <alto><Styles><TextStyle ID='s' FONTSIZE='9' FONTSTYLE='bold'/></Styles>
            <Tags><OtherTag ID='e' LABEL='Entry'/></Tags><Layout><Page>
            <RightMargin><TextBlock><TextLine><String CONTENT='Note'/></TextLine></TextBlock></RightMargin>
            <PrintSpace><ComposedBlock TYPE='advertisement'><TextBlock TAGREFS='e' STYLEREFS='s'><TextLine>
            <String CONTENT='Roe'/><String CONTENT='dyer' STYLE='italics'/>
            </TextLine></TextBlock></ComposedBlock></PrintSpace></Page></Layout></alto>""");
    assertThat(page.text()).isEqualTo("Roe dyer\nNote");
    assertThat(page.textDigest()).isEqualTo(TextDigest.of("Note Roe dyer"));
    CleanLine line = CleanPage.of(page).lines().get(0);
    assertThat(line.labels()).containsExactly("Entry", "advertisement");
    assertThat(List.of(line.styleAt(0), line.styleAt(4)))
        .containsExactly(new TypeStyle(9, true, false, false), new TypeStyle(9, true, true, false));
  }

  @Test
  void pageXmlKeepsItsRegionTypesAndTranskribusStyles() throws IOException {
    Page page =
        read(
            "a.xml",
            """
            <PcGts><Page><TextRegion custom='structure {type:marginalia;}'>
            <TextLine custom='textStyle {offset:4; length:4; italic:true;}'>
            <TextEquiv><Unicode>Roe dyer</Unicode></TextEquiv></TextLine></TextRegion></Page></PcGts>""");
    CleanLine line = CleanPage.of(page).lines().get(0);
    assertThat(line.labels()).containsExactly("marginalia");
    assertThat(List.of(line.styleAt(0).italic(), line.styleAt(4).italic()))
        .containsExactly(false, true);
  }

  @Test
  void zeroBytesAreLeftOutOfPlainText() throws IOException {
    assertThat(read("a.txt", "Roe,\0 dyer").text()).isEqualTo("Roe, dyer");
    assertThat(read("b.txt", "Roe, dyer" + "\0".repeat(500)).text()).isEqualTo("Roe, dyer");
  }
}
