package org.remblai.common.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CleanPageTest {
  private static CleanPage clean(String text) {
    return CleanPage.of(Page.ofText("page", text));
  }

  private static Span original(CleanPage page, String words) {
    int at = page.text().indexOf(words);
    return page.original(at, at + words.length());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rue Dau-/phine, 12/Durand     | rue Dauphine, 12/Durand
          con-/sti-/tution              | constitution
          ver\u00AD/sprochen            | versprochen
          ver¬/sprochen                 | versprochen
          ver⸗/sprochen                 | versprochen
          CONSTI-/TUTION                | CONSTITUTION
          rue Saint-/Denis              | rue Saint-Denis
          rue St.-/Honoré               | rue St.-Honoré
          peut-être, et peut-/être      | peut-être, et peut-être
          Ein-/und Ausgang              | Ein-/und Ausgang
          Remise 45.00-/total 12.00     | Remise 45.00-/total 12.00
          Dupont -/épicier              | Dupont -/épicier
          fin de pa\u00AD               | fin de pa-
          a//ver-//sprochen///b         | a//versprochen//b
          """)
  void aBrokenWordIsMendedAndADashIsNot(String printed, String cleaned) {
    assertThat(clean(printed.replace('/', '\n')).text()).isEqualTo(cleaned.replace('/', '\n'));
  }

  @Test
  void charactersAreMadePlainAndOldSpellingsStay() {
    assertThat(
            clean("  Se\u0301nat\u00A0:\u202F o\uFB03ce\u200B\t12 m², deſſel\u00ADben \r").text())
        .isEqualTo("Sénat : office 12 m², deſſelben");
  }

  @Test
  void aCleanedRangeMapsBackToCodePoints() {
    CleanPage page = clean("𠮷田  Dupont, e\u0301picier, rue Dau-\nphine");
    assertThat(original(page, "Dupont")).isEqualTo(new Span(4, 10));
    assertThat(original(page, "épicier").of(page.page().text())).isEqualTo("e\u0301picier");
    assertThat(original(page, "Dauphine").of(page.page().text())).isEqualTo("Dau-\nphine");
  }

  @Test
  void aStatedWordWinsAndKeepsBothItsBoxes() {
    Box upper = new Box(0, 0, 50, 10);
    Box lower = new Box(0, 20, 50, 10);
    List<Line> lines =
        List.of(
            new Line(0, 4, upper, null, List.of(), "Zucker,"),
            new Line(5, 14, lower, null, List.of(), null));
    Sheet sheet = new Sheet(0, 14, null, null, List.of(new Block(BlockRole.BODY, null, lines)));
    CleanPage page = CleanPage.of(new Page("page", "Zuk-\nker, Salz", null, List.of(sheet)));

    assertThat(page.text()).isEqualTo("Zucker, Salz");
    assertThat(page.zones(0, 6)).containsExactly(new Zone(0, upper), new Zone(0, lower));
    assertThat(page.lines())
        .containsExactly(new CleanLine(0, 12, 0, true, 0, List.of(upper, lower)));
  }

  @Test
  void linesKnowTheirIndentAndTheirBlock() {
    assertThat(clean("Dupont,\n   épicier\n\nDurand").lines())
        .containsExactly(
            new CleanLine(0, 7, 0, true, 0, List.of()),
            new CleanLine(8, 15, 0, false, 3, List.of()),
            new CleanLine(17, 23, 0, true, 0, List.of()));
  }

  @Test
  void everyLetterSurvivesAndMapsToItselfOnRandomText() {
    String[] pieces = {
      "a", "B", "é", "e\u0301", "𠮷", " ", "\u00A0", "\n", "-", "-\n", "\u00AD", "."
    };
    Random random = new Random(13);
    for (int round = 0; round < 2000; round++) {
      StringBuilder built = new StringBuilder();
      random.ints(random.nextInt(30), 0, pieces.length).forEach(i -> built.append(pieces[i]));
      String text = built.toString();
      CleanPage page = CleanPage.whole(Page.ofText("page", text));

      assertThat(letters(page.text())).as(text).isEqualTo(letters(text));
      Pattern.compile("\\p{L}")
          .matcher(page.text())
          .results()
          .forEach(
              letter ->
                  assertThat(letters(page.original(letter.start(), letter.end()).of(text)))
                      .as(text)
                      .isEqualTo(letter.group()));
    }
  }

  private static String letters(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("\\P{L}", "");
  }
}
