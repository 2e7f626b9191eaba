package org.remblai.register.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.json.Json;

class PageHistoryTest {
  final JsonNode first =
      json(
          "[{'name': 'Borrage', 'page': 4}, {'name': 'Rue', 'page': 1}, {'name': 'Mint'}, {'name': 'Mint'}]");
  final PageHistory history = new PageHistory(new ArrayList<>(), new HashMap<>());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /0/name | [{'name': 'Anise'}, {'name': 'Borrage', 'page': 4}]     | /1/name
      /0/name | [{'page': 41, 'name': 'Borrage'}]                       | /0/name
      /0/page | [{'name': 'Borage', 'page': 4}]                         | /0/page
      /0/name | [{'name': 'Borage', 'page': 4}]                         |
      /1/page | [{'name': 'Borrage', 'page': 4}, {'name': 'Sage', 'page': 1}] |
      /0/name | [{'name': 'Borrage', 'page': 5}, {'name': 'Borrage', 'page': 6}] |
      /3      | [{'name': 'Mint'}, {'name': 'Mint'}]                    | /1
      /2      | [{'name': 'Mint'}]                                      |
      /1/note | [{'name': 'Rue', 'page': 1, 'note': null}]              | /0/note
      /1/note | [{'name': 'Rue', 'page': 1, 'note': 'x'}]               |
      /0/name | {'0': {'name': 'Borrage', 'page': 4}}                   |
      """)
  void aDecisionFollowsItsValueAndNoOther(String decided, String later, String found) {
    act(first, decided, Verdict.REMOVE, "Ada");

    assertThat(history.on(json(later)).decisions().keySet())
        .isEqualTo(found == null ? Set.of() : Set.of(found));
    assertThat(history.on(first).decisions()).containsOnlyKeys(decided);
  }

  @Test
  void aConfirmationHoldsForThePredictionThatWasReadUntilTheNextDecisionInAnyRun() {
    JsonNode later = json("[{'name': 'Rue', 'page': 1}]");
    act(first, "/1/name", Verdict.ACCEPT, "Ada");
    act(first, null, null, "Ada");
    assertThat(history.on(first).confirmed()).isTrue();
    assertThat(history.on(later).confirmed()).isFalse();

    act(later, "/0/name", null, "Bo");

    assertThat(history.on(first).confirmed()).isFalse();
    assertThat(history.on(first).decisions()).isEmpty();
  }

  @Test
  void onlyWhatAnActionWouldOverruleCountsAsUnseen() {
    ReviewAction field = act(first, "/0/name", Verdict.REMOVE, "Ada");
    ReviewAction record = act(first, "/1", Verdict.REMOVE, "Ada");
    act(first, "/2", Verdict.ACCEPT, "Ada");

    assertThat(history.unseen(first, 0, "/0/name", false)).contains(field);
    assertThat(history.unseen(first, 0, "/0", true)).contains(field);
    assertThat(history.unseen(first, 0, "/1/page", false)).contains(record);
    assertThat(history.unseen(first, 0, "/0", false)).isEmpty();
    assertThat(history.unseen(first, 0, "/0/page", true)).isEmpty();
    assertThat(history.unseen(first, 0, "/2/name", true)).isEmpty();
    assertThat(history.unseen(first, field.id(), "/0", true)).isEmpty();
  }

  @Test
  void undoGoesBackThroughOnesOwnDecisionsButNotThroughAnothersEqualOne() {
    long accepted = act(first, "/0", Verdict.ACCEPT, "Ada").id();
    act(first, "/0", Verdict.REMOVE, "Ada");
    act(first, "/0", Verdict.ACCEPT, "Ada");
    assertThat(history.unseen(first, accepted, "/0", false)).isEmpty();

    ReviewAction other = act(first, "/0", Verdict.ACCEPT, "Bo");

    assertThat(history.unseen(first, accepted, "/0", false)).contains(other);
  }

  private ReviewAction act(JsonNode prediction, String pointer, Verdict verdict, String by) {
    String digest = PageDecisions.on(prediction).prediction();
    ReviewAction action =
        new ReviewAction(history.actions().size() + 1L, digest, pointer, verdict, null, by, null);
    history.predictions().put(digest, prediction);
    history.actions().add(action);
    return action;
  }

  private static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8), JsonNode.class);
  }
}
