package org.remblai.register.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.aligner.finding.PageScore;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Totals;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Settings;
import org.remblai.register.Invented;

class PageViewTest {
  static final Instrument INSTRUMENT =
      Instrument.resolve(
          Settings.of(
              json(
                  "{'records': 'entries', 'fields': {'name': {'with': 'levenshtein', 'normalise': ['lowercase']}, 'pages': {'with': 'jaccard'}}}"),
              "the task"),
          List.of());

  @Test
  void offsetsCountCodePointsAndWhatIsOverleafIsNotMarked() {
    ObjectNode details = details("[{'name': 'Dupont'}]", "[{'name': 'Dupont', 'pages': [4, 9]}]");
    details.put("text", "𠮷田 Dupont, 4, 12");
    details.set(
        "grounding",
        json(
            """
        {'/entries/0/name': {'status': 'grounded', 'start': 3, 'end': 9},
         '/entries/0/pages/0': {'status': 'misattributed', 'start': 11, 'end': 12},
         '/entries/0/pages/1': {'status': 'grounded', 'page': 'next', 'start': 0, 'end': 1}}"""));
    details.set("omissions", json("[{'start': 14, 'end': 99}]"));

    PageView view = view(details, 0);

    assertThat(view.text())
        .map(Piece::text, Piece::kind, Piece::record)
        .containsExactly(
            tuple("𠮷田 ", "", null),
            tuple("Dupont", "grounded", 0),
            tuple(", ", "", null),
            tuple("4", "misattributed", 0),
            tuple(", ", "", null),
            tuple("12", "unclaimed", null));
    assertThat(view.rows().get(0).lines()).map(Row.Line::flag).containsExactly("", "misattributed");
  }

  @Test
  void onlyTheWordsAndItemsThatCountAgainstItAreMarked() {
    PageView view =
        view(
            details(
                "[{'name': 'Stoke Ferring', 'pages': [1, 2, 3]}, {'name': 'Rue', 'pages': [7, 8]}]",
                "[{'name': 'RUE', 'pages': [8, 7]}, {'name': 'Stoke Ferriug', 'pages': [3, 1, 20]}]"),
            0);

    assertThat(marked(view.rows().get(0), Contrast::truth)).containsExactly("Ferring", "2");
    assertThat(marked(view.rows().get(0), Contrast::prediction)).containsExactly("Ferriug", "20");
    assertThat(marked(view.rows().get(1), Contrast::prediction)).isEmpty();
  }

  @Test
  void everyRecordStandsInOneRowAndUnrelatedOnesStandApart() {
    PageView view =
        view(
            details(
                "[{'name': 'Borage', 'pages': [1, 2, 3, 4]}, {'name': 'Rue', 'pages': [7]}]",
                "[{'name': 'Borage', 'pages': [1, 2]}, {'pages': [3, 4]}, {'name': 'INDX', 'pages': [312]}]"),
            0);

    assertThat(view.rows())
        .map(Row::truth, Row::prediction)
        .containsExactly(tuple("0", "0 1"), tuple("", "2"), tuple("1", ""));
  }

  @Test
  void thePlanAndThePairsLieOnTheRecordsThatMatchWhicheverSideIsLonger() {
    String two = "[{'name': 'Borage', 'pages': [1]}, {'name': 'Rue', 'pages': [2]}]";
    String three =
        "[{'name': 'Rue', 'pages': [2]}, {'name': 'Mint', 'pages': [3]}, {'name': 'Borage', 'pages': [1]}]";

    HeatMap wide = view(details(two, three), 0).map();
    HeatMap tall = view(details(three, two), 0).map();

    assertThat(wide.pairs())
        .map(HeatMap.Ring::row, HeatMap.Ring::column)
        .containsExactly(tuple(0, 2), tuple(1, 0));
    assertThat(wide.plan())
        .map(HeatMap.Dot::row, HeatMap.Dot::column, HeatMap.Dot::radius)
        .containsExactlyInAnyOrder(
            tuple(0, 2, 0.2), tuple(1, 0, 0.2), tuple(0, 1, 0.141), tuple(1, 1, 0.141));
    assertThat(tall.plan())
        .map(HeatMap.Dot::column, HeatMap.Dot::row, HeatMap.Dot::radius)
        .containsExactlyInAnyOrder(
            tuple(0, 2, 0.2), tuple(1, 0, 0.2), tuple(0, 1, 0.141), tuple(1, 1, 0.141));
  }

  @Test
  void aLongListIsShownInStretchesThatKeepTheirPairsInView() {
    List<String> records =
        IntStream.range(0, 300)
            .mapToObj(i -> "{'name': 'n%d', 'pages': [%d]}".formatted(i, i))
            .collect(Collectors.toCollection(ArrayList::new));
    String truth = records.toString();
    Collections.reverse(records);

    PageView view = view(details(truth, records.toString()), 160);

    assertThat(view.rows()).hasSize(80).first().extracting(Row::truth).isEqualTo("160");
    assertThat(view.map().pairs()).hasSize(80);
    assertThat(view.map().plan()).isEmpty();
    assertThat(html(view)).contains("80 of 300 rows", "from=80", "from=240");
  }

  @Test
  void aPageWithoutTruthOrWithoutDetailsStillHasAView() {

    assertThat(
            html(
                PageView.of(
                    "p",
                    Invented.report(
                        json("{'text': null, 'truth': null, 'prediction': {'total': 9.50}}")),
                    null,
                    0,
                    80)))
        .contains("total", "9.50");
    assertThat(
            html(PageView.of("p", Invented.report(json("{'dropped': 'too large'}")), null, 0, 80)))
        .contains("too large");
  }

  @Test
  void aListUnderATitleShowsAsTheRecordsThatItExportsAs() {
    PageReport report =
        Invented.report(json("{'prediction': {'title': 'x', 'entries': [{'a': 1}, {'a': 2}]}}"));

    assertThat(PageView.of("p", report, null, 0, 80).rows()).hasSize(2);
  }

  @Test
  void aReportKeepsTheWorstPagesAndRefersToNothingOutsideItself(@TempDir Path folder)
      throws IOException {
    HtmlReport report = new HtmlReport();
    Totals totals = new Totals();
    for (int page = 0; page <= 100; page++) {
      ObjectNode details =
          details(
              "[{'name': 'Rue'}]", page == 100 ? "[{'name': '<script>'}]" : "[{'name': 'Rue'}]");
      totals.add(score(details).metrics());
      report.add("<p>" + page, scored(details));
    }
    Scope scope =
        new Scope(
            "herbal",
            new Scope.Corpus("plants", SetDigest.EMPTY, new PageCounts(101, 0, 0, 0, 0, 0)),
            new Scope.Truth(null, SetDigest.EMPTY, null),
            INSTRUMENT.toJson(),
            Scope.MeasuredSystem.ofImport("guess", SetDigest.EMPTY),
            Purpose.PRODUCTION);

    report.write(folder.resolve("report.html"), "plants", scope, totals.figures(), List.of());

    assertThat(Files.readString(folder.resolve("report.html")))
        .contains(
            "The worst 100 of 101",
            "href=\"#page-0\">&lt;p&gt;100<",
            "&lt;script&gt;",
            "default-src")
        .containsOnlyOnce("<script")
        .doesNotContainPattern("(href|src)=\"[^#]|url\\(|@import");
  }

  private static List<String> marked(Row row, Function<Contrast, List<Piece>> side) {
    return row.lines().stream()
        .flatMap(line -> side.apply(line.values()).stream())
        .filter(piece -> !piece.kind().isEmpty())
        .map(Piece::text)
        .toList();
  }

  private static String html(PageView view) {
    return Templates.render("page", Map.of("page", view, "link", "?id=p")).toString();
  }

  private static PageView view(JsonNode details, int from) {
    return PageView.of("p", scored(details), INSTRUMENT.toJson(), from, PageView.STRETCH);
  }

  private static PageReport scored(JsonNode details) {
    return Invented.report(
        new PageResult(PageState.SCORED, null, score(details).metrics(), List.of(), null), details);
  }

  private static ObjectNode details(String truth, String prediction) {
    ObjectNode details =
        (ObjectNode)
            json(
                "{'truth': {'entries': %s}, 'prediction': {'entries': %s}}"
                    .formatted(truth, prediction));
    return details.setAll((ObjectNode) Json.tree(score(details).details()));
  }

  private static PageScore score(JsonNode details) {
    return new Scorer(INSTRUMENT).scoreWithDetails(details.get("truth"), details.get("prediction"));
  }

  private static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8), JsonNode.class);
  }
}
