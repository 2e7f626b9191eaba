package org.remblai.common.cutting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.remblai.common.page.Block;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.passage.Spread;
import org.remblai.common.task.Settings;

class CutterTest {
  @Test
  void byDefaultACapitalAfterAStopBeginsAnEntry() {
    assertThat(cut("{}", "Adam, baker, rue du\nBac, 4.\nBlin, mason,\nrue Vaneau, 12\nCoste, 7."))
        .containsExactly("Adam, baker, rue du Bac, 4.", "Blin, mason, rue Vaneau, 12", "Coste, 7.");
  }

  @Test
  void aPlainListNeedsNoPunctuation() {
    assertThat(cut("{}", "Adam, baker\nBlin, mason\nCoste, smith")).hasSize(3);
  }

  @Test
  void headwordsOverruleAStrayCapital() {
    assertThat(
            cut(
                "{}",
                "Adam. — Speaks, p. 4.\nAsks again, p. 5.\nBlin (Jean). — Votes, p. 6.\nCoste. — Resigns, p. 7."))
        .hasSize(3)
        .startsWith("Adam. — Speaks, p. 4. Asks again, p. 5.");
  }

  @Test
  void findsAHangingIndentByItself() {
    assertThat(
            cut(
                "{}",
                "Adam, baker.\n  Bac, 4.\nBlin, mason.\nde Coste, smith.\nDuval, 9.\nEven, 3."))
        .containsExactly(
            "Adam, baker. Bac, 4.", "Blin, mason.", "de Coste, smith.", "Duval, 9.", "Even, 3.");
  }

  @Test
  void readsAnIndentFromBoxesInEitherColumn() {
    int[] lefts = {100, 130, 101, 900, 931};
    List<Line> lines =
        IntStream.range(0, 5)
            .mapToObj(
                i ->
                    new Line(
                        3 * i,
                        3 * i + 2,
                        new Box(lefts[i], 30 * i, 500, 20),
                        null,
                        List.of(),
                        null))
            .toList();
    Sheet sheet = new Sheet(0, 14, null, null, List.of(new Block(BlockRole.BODY, null, lines)));

    assertThat(
            cut(
                "{layout: hanging}",
                new Page("p", "aa\nbb\ncc\ndd\nee", null, List.of(sheet)),
                null))
        .containsExactly("aa bb", "cc", "dd ee");
  }

  @Test
  void cutsAtBlankLines() {
    assertThat(cut("{layout: blocks}", "the end of an entry\n\none\nTwo\n\nthree"))
        .containsExactly("one Two", "three");
  }

  @Test
  void patternsStartEndAndIgnore() {
    assertThat(
            cut(
                "{start: '\\d+\\.', end: ';', ignore: '\\W+'}",
                "tail of the last page\n1. one\n***\nmore; stray\n2. two"))
        .containsExactly("1. one more;", "2. two");
  }

  @Test
  void theLastEntryGoesOnOverleafAndIsNotCutTwice() {
    Page first = Page.ofText("1", "Adam, 4.\nBlin, 5,");
    Page second = Page.ofText("2", "6, 7.\nCoste, 8.");

    assertThat(cut("{}", first, second)).containsExactly("Adam, 4.", "Blin, 5, 6, 7.");
    assertThat(cut("{}", second, null)).containsExactly("Coste, 8.");
  }

  @Test
  void anEntryIsFoundAfterABrokenWordFromAnotherColumn() {
    assertThat(
            cut(
                "{layout: headwords}",
                "Adam. — Speaks on a pro-\nBlin. — Votes at Pont-\nAven. — Leaves."))
        .containsExactly("Adam. — Speaks on a pro-", "Blin. — Votes at Pont-Aven. — Leaves.");
  }

  private static List<String> cut(String settings, String text) {
    return cut(settings, Page.ofText("p", text), null);
  }

  private static List<String> cut(String settings, Page page, Page next) {
    return new Cutter(
            Settings.of(assertDoesNotThrow(() -> new YAMLMapper().readTree(settings)), "test"))
        .cut(new Spread(page, next)).stream().map(entry -> entry.text().text()).toList();
  }
}
