package org.remblai.extractor.tagger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Task;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.tagger.labelling.FieldRoles;
import org.remblai.extractor.tagger.labelling.Labelling;
import org.remblai.extractor.tagger.token.Tokens;

class LabellingTest {
  private static final String TASK =
      """
      schema:
        properties:
          entries:
            type: array
            items:
              properties:
                name: {type: string}
                trade: {type: string}
                street: {type: string}
                pages: {type: array, items: {type: integer}}
                fee: {type: number}
      extract:
        strategy: tagger
        fields:
          street: {join: ', '}
          trade: {inherit: above, ditto: id}
          name: {rewrite: [{match: '(\\w+) \\((\\w+)\\)', with: '$2 $1'}]}
      """;

  @Test
  void placesValuesThroughOcrNoise() {
    assertThat(
            labelled(
                "Dnfay, chandronnier, r. du Fauh. Denis, 26.",
                "{name: Dufay, trade: chaudronnier, street: r. du Faub. Denis, pages: [20]}"))
        .containsExactly(
            "*name Dnfay", "trade chandronnier", "street r. du Fauh. Denis", "pages 26");
  }

  @Test
  void neitherRecordsNorFieldsNeedBeInTheOrderOfThePage() {
    assertThat(
            labelled(
                "tanneur, Morin, 4.\nBoyer, vitrier, 4.",
                "{name: Boyer, trade: vitrier, pages: [4]}, {name: Morin, trade: tanneur, pages: [4]}"))
        .containsExactly(
            "*trade tanneur", "name Morin", "pages 4", "*name Boyer", "trade vitrier", "pages 4");
  }

  @Test
  void aValueInTwoSpansLeavesWhatStandsBetweenThem() {
    assertThat(
            labelled(
                "Capet, R. Charlot, 8. Temple.",
                "{name: Capet, street: 'R. Charlot, Temple', pages: [8]}"))
        .containsExactly("*name Capet", "street R. Charlot", "pages 8", "+street Temple");
  }

  @Test
  void namesakesEachTakeTheirOwnLine() {
    assertThat(
            labelled(
                "Bureau, marchand, 12, 7.\nBureau, 7.",
                "{name: Bureau, pages: [7]}, {name: Bureau, trade: marchand, pages: [12, 7]}"))
        .containsExactly(
            "*name Bureau", "trade marchand", "pages 12", "pages 7", "*name Bureau", "pages 7");
  }

  @Test
  void placesWhatTheRulesWouldTurnIntoTheValue() {
    assertThat(
            labelled(
                "Sari (Emile), vitrier, 2 417,60.\nMorin, id.",
                "{name: Emile Sari, trade: vitrier, fee: 2417.6}, {name: Morin, trade: vitrier}"))
        .containsExactly(
            "*name Sari (Emile)", "trade vitrier", "fee 2 417,60", "*name Morin", "trade id");
  }

  @Test
  void readsAScriptWithoutSpaces() {
    assertThat(labelled("請求元は山田商事です", "{name: 山田商事}")).containsExactly("*name 山田商事");
  }

  /** Each span with its field: * opens a record, and + resumes a value. */
  private static List<String> labelled(String text, String records) {
    Task task = Tasks.task(TASK);
    TaggedFields slots = new TaggedFields(task, ResultSchema.of(task));
    Tokens tokens = slots.tokens(new Spread(Page.ofText("p", text), null), false);
    List<Tag> tags =
        new Labelling(
                slots,
                FieldRoles.PLAIN,
                tokens,
                Tasks.yaml("entries: [" + records + "]"),
                slot -> true)
            .tags();
    List<String> spans = new ArrayList<>();
    for (int from = 0; from < tags.size(); from++) {
      Tag tag = tags.get(from);
      int to = from + 1;
      while (to < tags.size() && tags.get(to).equals(tag.inside())) {
        to++;
      }
      if (tag.role() != Tag.Role.AFTER && !tag.equals(tag.inside())) {
        String sign =
            tag.role() == Tag.Role.OPENS ? "*" : tag.role() == Tag.Role.RESUMES ? "+" : "";
        spans.add(
            sign
                + slots.name(tag.slot())
                + " "
                + tokens.characters(new Range(from, to)).of(tokens.passage().text()));
      }
    }
    return spans;
  }
}
