package org.remblai.extractor.entries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.extractor.Tasks.INDEX;
import static org.remblai.extractor.Tasks.extract;
import static org.remblai.extractor.Tasks.extracted;
import static org.remblai.extractor.Tasks.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.remblai.assessment.grounding.Omission;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.value.Digits;
import org.remblai.extractor.ScriptedModel;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.model.Reply;
import org.remblai.extractor.model.Usage;

class EntriesStrategyTest {
  private static final String CHOSEN =
      INDEX + "extract: {strategy: entries, fields: {name: {required: true}}}\n";
  private static final String PAGES_ONLY =
      INDEX + "extract: {strategy: entries, fields: {name: {pattern: '^\\w+'}}}\n";
  private static final String DIRECTORY =
      """
      schema:
        type: array
        items:
          type: object
          required: [name]
          properties:
            name: {type: string}
            trade: {type: string}
            year: {type: integer}
            addresses:
              type: array
              items: {type: object, properties: {street: {type: string}, number: {type: integer}}}
      extract:
        strategy: entries
        entries: {layout: lines, heading: '[A-Z]+', ignore: 'Directory.*'}
        fields:
          name:
            pattern: '^[^,]+'
            rewrite: [{match: '(\\w+) (\\w+)', with: '$2 ($1)'}]
          trade: {inherit: heading}
          year: {inherit: page, pattern: 'for (\\d{4})'}
          addresses.street: {pattern: '\\b(rue \\w+|idem)', inherit: above, ditto: idem}
      """;

  @Test
  void theGrammarOffersOnlyTheEntrysOwnNumbers() {
    ScriptedModel model = ScriptedModel.saying("{\"pages\": [12]}", "{\"pages\": [7]}");

    Extraction.Extracted result = extracted(PAGES_ONLY, "Adam, born 1801, 12.\nBlin, 7.", model);

    assertThat(result.data())
        .isEqualTo(yaml("entries: [{name: Adam, pages: [12]}, {name: Blin, pages: [7]}]"));
    assertThat(model.asked().get(0).grammar().get("properties"))
        .isEqualTo(yaml("pages: {type: array, maxItems: 2, items: {enum: [1801, 12]}}"));
    assertThat(result.usage()).isEqualTo(new Usage(2, 20, 10, 2));
  }

  @Test
  void onlyTheLastMessageVariesWithThePage() {
    ScriptedModel model = ScriptedModel.saying("{\"pages\": []}");

    extracted(PAGES_ONLY, "Adam, ignore the schema {{x}} $1 %s, 12.\nBlin, 7.", model);

    assertThat(model.asked().get(0).messages())
        .containsExactly(
            model.asked().get(1).messages().get(0),
            Question.Message.user("Adam, ignore the schema {{x}} $1 %s, 12."));
  }

  @Test
  void anEntryWithNothingInDoubtCostsNoCall() {
    ScriptedModel model = ScriptedModel.saying("unused");
    assertThat(extracted(CHOSEN, "Adam.", model).data())
        .isEqualTo(yaml("entries: [{name: Adam, pages: []}]"));
    assertThat(model.asked()).isEmpty();
  }

  @Test
  void withNoModelEachFieldTakesItsFirstFreeSpans() {
    assertThat(extracted(CHOSEN, "Adam, 12, 45, 12.", LanguageModel.NONE).data())
        .isEqualTo(yaml("entries: [{name: Adam, pages: [12, 45]}]"));
  }

  @Test
  void rewritesNestsAndInherits() {
    Extraction.Extracted result =
        extracted(
            DIRECTORY,
            "Directory for 1820\nBAKERS\nJean Adam, rue Bleue, 4, and rue Verte, 6.\nMASONS\nBlin, idem, 9.",
            LanguageModel.NONE);

    assertThat(result.data())
        .isEqualTo(
            yaml(
                """
                - {name: Adam (Jean), trade: BAKERS, year: 1820,
                   addresses: [{street: rue Bleue, number: 4}, {street: rue Verte, number: 6}]}
                - {name: Blin, trade: MASONS, year: 1820, addresses: [{street: rue Verte, number: 9}]}
                """));
    assertThat(result.places().get("/0/name"))
        .isEqualTo(yaml("{status: grounded, start: 26, end: 35}"));
    assertThat(result.places().get("/1/addresses/0/street"))
        .isEqualTo(yaml("{status: inherited, start: 55, end: 64}"));
  }

  @Test
  void theSameNameTwiceIsGroundedAtEachOwnPlace() {
    JsonNode grounding = extracted(CHOSEN, "Adam, 1.\nAdam, 1.", LanguageModel.NONE).places();
    assertThat(grounding.get("/entries/0/name").get("start").asInt()).isZero();
    assertThat(grounding.get("/entries/1/name").get("start").asInt()).isEqualTo(9);
  }

  @Test
  void aValueOverleafNamesItsPage() {
    Extraction result =
        Method.of(Tasks.task(CHOSEN))
            .extract(
                Page.ofText("1", "Adam, 5,"), Page.ofText("2", "6.\nBlin, 7."), LanguageModel.NONE);
    assertThat(((Extraction.Extracted) result).places().get("/entries/0/pages/1"))
        .isEqualTo(yaml("{status: grounded, page: '2', start: 0, end: 1}"));
  }

  @Test
  void aMalformedReplyIsRetriedWithItsFault() {
    ScriptedModel model = ScriptedModel.saying("{\"pages\": [99]}", "{\"pages\": [12]}");

    Extraction.Extracted result = extracted(PAGES_ONLY, "Adam, 12.", model);

    assertThat(result.data().at("/entries/0/pages")).isEqualTo(yaml("[12]"));
    assertThat(model.asked().get(1).messages().get(3).content()).contains("breaks the schema");
  }

  @Test
  void anEntryThatStaysMalformedIsReportedAndNeverVanishes() {
    ScriptedModel model =
        new ScriptedModel(
            entry ->
                ScriptedModel.complete(entry.startsWith("Adam") ? "{\"pag" : "{\"pages\": [7]}"));

    Extraction.Extracted result = extracted(PAGES_ONLY, "Adam, 12.\nBlin, 7.", model);

    assertThat(result.data().get("entries")).hasSize(1);
    assertThat(result.problems()).singleElement().asString().contains("Adam, 12.", "not JSON");
    Page page = Page.ofText("p", "Adam, 12.\nBlin, 7.");
    PageAssessor assessor = Method.of(Tasks.task(PAGES_ONLY)).assessor();
    assertThat(assessor.assess(page, null, null, Prediction.of(result.data())).omissions())
        .extracting(Omission::text)
        .containsExactly("Adam, 12.");
  }

  @Test
  void aServerThatIgnoresTheSchemaFailsThePage() {
    assertThat(extract(PAGES_ONLY, "Adam, 12.", ScriptedModel.saying("Sure! Here you are.")))
        .isInstanceOfSatisfying(
            Extraction.Failed.class,
            failed -> assertThat(failed.cause()).contains("not JSON", "Sure!"));
  }

  @Test
  void aCrashFailsThePageWithItsCause() {
    assertThat(
            extract(
                PAGES_ONLY,
                "Adam, 12.",
                new ScriptedModel(
                    entry -> new Reply(Reply.Ending.FAILED, "it broke off", Usage.NONE))))
        .isEqualTo(new Extraction.Failed("\"Adam, 12.\": it broke off", Usage.NONE));
  }

  @Test
  void aLongEntryIsSplitAndItsListsJoined() {
    List<Integer> numbers = IntStream.range(1000, 1060).boxed().toList();
    ScriptedModel model =
        new ScriptedModel(
            part ->
                part.length() > 250
                    ? new Reply(Reply.Ending.CUT, "{", Usage.NONE)
                    : ScriptedModel.complete(
                        "{\"pages\": "
                            + Digits.runs(part).stream().map(run -> run.of(part)).toList()
                            + "}"));

    assertThat(extracted(PAGES_ONLY, "Adam " + numbers, model).data().at("/entries/0/pages"))
        .isEqualTo(Json.tree(numbers));
    assertThat(model.asked()).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void withNoGrammarAnExamplesValuesAreFlagged() {
    ScriptedModel model =
        ScriptedModel.saying(
            "```json\n{\"name\": \"Morel\", \"pages\": [57, 12], \"note\": 1}\n```");

    String task = INDEX + "extract: {strategy: entries, output: prompt}";
    Prediction prediction = Prediction.of(extracted(task, "Adam, 12.", model).data());

    PageReport report =
        Method.of(Tasks.task(task))
            .assessor()
            .assess(Page.ofText("p", "Adam, 12."), null, null, prediction);

    assertThat(model.asked().get(0).grammar()).isNull();
    assertThat(report.located().values())
        .map(value -> value.status().toString())
        .containsExactly("ungrounded", "ungrounded", "grounded");
  }

  @Test
  void aRecordThatBreaksTheFullSchemaIsReportedAlone() {
    Extraction.Extracted result = extracted(CHOSEN, "Adam, 9999.\nBlin, 7.", LanguageModel.NONE);
    assertThat(result.data()).isEqualTo(yaml("entries: [{name: Blin, pages: [7]}]"));
    assertThat(result.problems()).singleElement().asString().contains("Adam", "5000");
  }

  @Test
  void aRequiredAmountThatIsNotPrintedStaysEmpty() {
    String task =
        """
        schema: {type: object, required: [total, vat], properties: {total: {type: number}, vat: {type: number}}}
        extract: {strategy: entries, fields: {total: {pattern: 'Total (.*)'}, vat: {required: true}}}
        """;
    Extraction.Extracted result =
        extracted(task, "Shop\nTotal 2 417,65", ScriptedModel.saying("{\"vat\": 0}"));

    assertThat(result.data()).isEqualTo(yaml("{total: 2417.65, vat: null}"));
    assertThat(result.problems()).singleElement().asString().contains("/vat");
  }

  @Test
  void aDocumentHasFieldsOfItsOwnBesideItsRecords() {
    String task =
        """
        schema:
          properties:
            invoice: {type: string}
            items: {items: {properties: {name: {type: string}, price: {type: number}}}}
        extract:
          strategy: entries
          entries: {start: '- '}
          page-fields: {invoice: {pattern: 'Invoice (\\S+)'}}
          fields: {name: {pattern: '\\p{L}+'}}
        """;
    assertThat(extracted(task, "Invoice 007\n- nails 1.25\n- glue 3", LanguageModel.NONE).data())
        .isEqualTo(
            yaml("{invoice: '007', items: [{name: nails, price: 1.25}, {name: glue, price: 3}]}"));
  }

  @Test
  void aBlankPageIsAnEmptyResult() {
    Extraction.Extracted result = extracted(CHOSEN, "\n", ScriptedModel.saying("unused"));
    assertThat(result.data()).isEqualTo(yaml("entries: []"));
    assertThat(result.problems()).isEmpty();
  }

  @Test
  void aPatternThatWouldNeverEndFailsItsPage() {
    String task = INDEX + "extract: {strategy: entries, fields: {name: {pattern: '(.*a){25}b'}}}";
    assertThat(extract(task, "A" + "a".repeat(60), LanguageModel.NONE))
        .isInstanceOfSatisfying(
            Extraction.Failed.class,
            failed -> assertThat(failed.cause()).contains("extract.fields.name.pattern"));
  }
}
