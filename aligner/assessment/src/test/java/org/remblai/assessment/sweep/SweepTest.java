package org.remblai.assessment.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.aligner.statement.Verbs;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Span;

class SweepTest {
  private static final Sweep SWEEP = new Sweep(null);

  /**
   * Each case of the files is a title, a document, and a line "=> section | wording" a candidate.
   */
  static Stream<Arguments> cases() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (String file : List.of("english.txt", "french.txt")) {
      try (InputStream in = SweepTest.class.getResourceAsStream(file)) {
        for (String written : new String(in.readAllBytes(), UTF_8).split("(?m)^=== ", -1)) {
          List<String> lines = written.lines().toList();
          if (!written.startsWith("#")) {
            String document =
                lines.stream()
                    .skip(1)
                    .filter(line -> !line.startsWith("=> "))
                    .collect(Collectors.joining("\n"));
            cases.add(
                Arguments.of(
                    lines.get(0),
                    document.replace('~', '\u00A0'),
                    lines.stream()
                        .filter(line -> line.startsWith("=> "))
                        .map(line -> line.substring(3))
                        .toList()));
          }
        }
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void findsTheCandidates(String title, String document, List<String> expected) {
    List<Sentence> candidates = sweep(document).candidates();
    assertThat(
            candidates.stream()
                .map(
                    found ->
                        (found.section() == null ? "" : found.section() + " | ") + found.wording()))
        .as(title)
        .containsExactlyElementsOf(expected);
    for (Sentence found : candidates) {
      if (found.furniture().isEmpty()) {
        assertThat(new Span(found.start(), found.end()).of(document)).isEqualTo(found.text());
      }
    }
  }

  @Test
  void bothVerbsAreKeptAndNoTextIsListedTwice() {
    assertThat(sweep("It MUST log and SHOULD alert.").sentences())
        .singleElement()
        .extracting(Sentence::verbs)
        .isEqualTo(List.of("MUST", "SHOULD"));
  }

  @Test
  void offsetsCountCodePoints() {
    Sentence found = sweep("𠮷田 wrote it. The 𠮷 host MUST log.").candidates().get(0);
    assertThat(List.of(found.start(), found.end(), found.text()))
        .containsExactly(13, 33, "The 𠮷 host MUST log.");
  }

  @Test
  void aSentenceRunsOverAPageBreakWithoutItsFurniture() {
    String first = "Lock Rules\n\nOne. The gate MUST stay\n\nPage 1 of 2\n";
    String text = first + "\nLock Rules\n\nshut at night. It MAY creak.\n\nPage 2 of 2";
    Page page =
        new Page(
            "p",
            text,
            null,
            List.of(
                new Sheet(0, first.length(), null, null, List.of()),
                new Sheet(first.length() + 1, text.length(), null, null, List.of())));
    List<Sentence> found = SWEEP.sweep(page).candidates();
    assertThat(found)
        .extracting(Sentence::text)
        .containsExactly("The gate MUST stay\nshut at night.", "It MAY creak.");
    assertThat(found).extracting(Sentence::page).containsExactly(1, 2);
    assertThat(found.get(0).furniture())
        .extracting(span -> span.of(text))
        .containsExactly("Page 1 of 2", "Lock Rules");
  }

  @Test
  void whatHasNoListedVerbIsPassedOverAndKept() {
    assertThat(sweep("1. What Hosts Must Do\n\nCalls are logged. It MUST rest.").passedOver())
        .extracting(Sentence::text)
        .containsExactly("1. What Hosts Must Do", "Calls are logged.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n\n", "The sea is calm, and the tide is low.", "* * *"})
  void aDocumentWithNoStatementIsAnEmptyResult(String document) {
    assertThat(sweep(document))
        .satisfies(swept -> assertThat(swept.candidates()).isEmpty())
        .extracting(Sweep.Swept::doubt)
        .isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Der Betreiber muss die Schleuse bei Nacht schließen.   | German
      El operador debe cerrar la esclusa por la noche.       | Spanish
      Оператор должен закрыть шлюз.                          | not written in Latin letters
      """)
  void aLanguageWithNoListIsRefusedByName(String document, String language) {
    assertThatThrownBy(() -> sweep(document))
        .hasMessageContaining("no verb list")
        .hasMessageContaining(language);
  }

  @Test
  void aListOfOnesOwnServesAnyLanguage() {
    assertThat(
            new Sweep(Verbs.parse("muss", "v"))
                .sweep(Page.ofText("p", "Das ist die Regel. Der Wärter muss wachen."))
                .candidates())
        .extracting(Sentence::text)
        .containsExactly("Der Wärter muss wachen.");
  }

  @Test
  void aListInTheWrongLanguageIsPointedOut() {
    assertThat(
            new Sweep(Verbs.shipped(List.of("en")))
                .sweep(Page.ofText("p", "Le gardien doit fermer la porte."))
                .doubt())
        .contains("French");
  }

  @Test
  void anyTextGivesSpansInOrderThatNeverOverlap() {
    List<String> pieces =
        List.of(
            "\n",
            "\n\n",
            "\n- ",
            "\n  * ",
            "\n1. ",
            "\n2.1. ",
            "\n# ",
            "\n| ",
            " (a) ",
            ". ",
            ".  ",
            ": ",
            ":\n",
            "; ",
            " ",
            "If ",
            "The ",
            "gate ",
            "MUST ",
            "doit ",
            "Article 3",
            "e.g. ",
            "𠮷",
            "» ",
            "[Page 2]",
            "bro-\n",
            "\u00A0",
            "e\u0301");
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String text =
          random
              .ints(random.nextInt(25), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      int end = 0;
      for (Sentence sentence : SWEEP.sentences(Page.ofText("p", text))) {
        assertThat(sentence.start()).as(text).isBetween(end, sentence.end() - 1);
        end = sentence.end();
      }
    }
  }

  private static Sweep.Swept sweep(String document) {
    return SWEEP.sweep(Page.ofText("p", document));
  }
}
