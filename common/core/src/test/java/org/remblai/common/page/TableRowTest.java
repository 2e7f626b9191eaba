package org.remblai.common.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;

class TableRowTest {
  private static final TypeStyle BOLD = new TypeStyle(9, true, false, false);

  private static Block cell(int row, int column, Line... lines) {
    TableCell cell = new TableCell(1, row, column, 1, 1, false);
    return new Block(BlockRole.BODY, null, List.of(lines), List.of("table"), cell);
  }

  private static Line line(int start, int end) {
    return new Line(start, end, null, null, List.of(), null);
  }

  private static Page table() {
    List<Block> blocks =
        List.of(
            cell(1, 1, line(0, 4), line(5, 9)),
            cell(1, 2, line(10, 14)),
            cell(2, 1, line(15, 18)),
            cell(2, 2, line(19, 21)));
    List<StyledRun> styles = List.of(new StyledRun(10, 18, BOLD));
    Sheet sheet = new Sheet(0, 21, null, null, blocks, styles, null);
    return new Page("p", "Lin- seed\toil-\ntar\t12", null, List.of(sheet), "abc");
  }

  @Test
  void aRowIsOneLineWhoseWordsAreMendedOnlyWithinACell() {
    CleanPage page = CleanPage.of(table());
    assertThat(page.text()).isEqualTo("Linseed oil-\ntar 12");
    CleanLine first = page.lines().get(0);
    assertThat(first.cells())
        .extracting(cell -> page.text(first).substring(cell.start(), cell.end()))
        .containsExactly("Linseed", "oil-");
    assertThat(first.cellAt(8)).isEqualTo(new TableCell(1, 1, 2, 1, 1, false));
    assertThat(first.labels()).containsExactly("table");
  }

  @Test
  void stylesFollowTheCleanedText() {
    List<CleanLine> lines = CleanPage.of(table()).lines();
    assertThat(lines.get(0).styles()).containsExactly(new StyledRun(8, 12, BOLD));
    assertThat(lines.get(1).styleAt(2)).isEqualTo(BOLD);
    assertThat(lines.get(1).styleAt(4)).isEqualTo(TypeStyle.UNSTATED);
  }

  @Test
  void cellsLabelsAndStylesSurviveStorage() {
    assertThat(Json.read(Json.bytes(table()), Page.class)).isEqualTo(table());
  }

  @Test
  void aPageWithNoneOfThemKeepsItsBytesAndSoItsVersion() {
    String stored =
        """
        {"id":"p","text":"Tar","sheets":[{"start":0,"end":3,"blocks":[{"role":"body",\
        "lines":[[0,3,null,null,[[0,3,[1,2,3,4],90]],null]]}]}]}""";
    Page page = Json.read(stored.getBytes(UTF_8), Page.class);
    assertThat(new String(Json.bytes(page), UTF_8)).isEqualTo(stored);
  }
}
