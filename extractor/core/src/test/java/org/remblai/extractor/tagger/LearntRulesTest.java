package org.remblai.extractor.tagger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.task.Task;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.HeadingCarry;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.Usage;
import org.remblai.extractor.tagger.rule.ConfidenceCurve;
import org.remblai.extractor.tagger.rule.ItemOrder;
import org.remblai.extractor.tagger.rule.KnownValues;
import org.remblai.extractor.tagger.rule.Lexicon;
import org.remblai.extractor.tagger.rule.Origin;
import org.remblai.extractor.tagger.token.Tokens;
import org.remblai.extractor.tagger.training.CrossValidation;
import org.remblai.extractor.tagger.training.Training;
import org.remblai.extractor.tagger.training.TrainingPage;

/** What a tagger finds in the truth of a task that has no rules. */
class LearntRulesTest {
  private static final List<String> TRADES =
      List.of(
          "BAKERS",
          "COOPERS",
          "DYERS",
          "FARRIERS",
          "GLOVERS",
          "HATTERS",
          "JOINERS",
          "MASONS",
          "NAILERS",
          "POTTERS",
          "ROPERS",
          "SMITHS",
          "TANNERS",
          "WEAVERS");
  private static final Task DIRECTORY =
      listOf("name: {type: string}, street: {type: string}, trade: {type: string}");
  private static final Task CATALOGUE =
      listOf(
          "artist: {type: string}, works: {type: array, items: {properties: {number: {type: string}, title: {type: string}, kind: {type: string}}}}");
  private static final Task INVOICE =
      Tasks.task(
          "schema: {properties: {date: {type: string}, address: {type: string}, total: {type: number}}}\nextract: {strategy: tagger}");

  @TempDir Path folder;

  @Test
  void aHeadingHoldsOverSeveralPagesAndAnEntryMayPrintItsOwnValue() {
    Tagger tagger = learn(DIRECTORY, 5, LearntRulesTest::underHeadings);
    List<Page> pages =
        List.of(
            Page.ofText("1", "Dorimas, Belisan Street.\nBREWERS\nPalemot, Carosin Street.\n"),
            Page.ofText(
                "2",
                "Morisel, Dalorin Street.\nFenalis, Rotamel Street (cutlers).\nTaminor, Bolisen Street.\n"),
            Page.ofText("3", "Galotin, Marisel Street.\nCHANDLERS\nRemosal, Petulin Street.\n"));
    HeadingCarry carry = new HeadingCarry();
    List<String> trades = new ArrayList<>();
    for (int i = 0; i < pages.size(); i++) {
      Page next = i + 1 < pages.size() ? pages.get(i + 1) : null;
      Ballot ballot =
          Method.of(DIRECTORY)
              .extract(pages.get(i), next, tagger)
              .ballot(tagger, pages.get(i), Usage.NONE);
      carry
          .fill(pages.get(i), next, ballot)
          .data()
          .path("entries")
          .forEach(entry -> trades.add(entry.path("trade").asText()));
    }

    assertThat(tagger.rules().origins()).isEqualTo(Map.of("trade", Origin.HEADING));
    assertThat(trades)
        .containsExactly("", "BREWERS", "BREWERS", "cutlers", "BREWERS", "BREWERS", "CHANDLERS");
  }

  @Test
  void aDittoMarkTakesTheValueAboveAndAnEmptyFieldStaysEmpty() {
    Tagger tagger = learn(DIRECTORY, 5, LearntRulesTest::withDittos);
    TrainingPage unseen = withDittos(99);

    assertThat(tagger.rules().origins()).isEqualTo(Map.of("trade", Origin.ABOVE));
    assertThat(read(DIRECTORY, unseen.page(), tagger).data()).isEqualTo(unseen.truth());
  }

  @Test
  void aFieldOfFewValuesInTheMiddleOfItsEntryIsCopiedAndNoClass() {
    Tagger tagger =
        learn(DIRECTORY, 5, seed -> tradeInTheMiddle(seed, false, "baker", "dyer", "mason"));
    TrainingPage unseen = tradeInTheMiddle(99, false, "cutler", "roper");

    assertThat(tagger.rules().origins()).isEmpty();
    assertThat(read(DIRECTORY, unseen.page(), tagger).data()).isEqualTo(unseen.truth());
  }

  @Test
  void aDittoMarkMayStandInTheMiddleOfItsEntry() {
    Tagger tagger =
        learn(DIRECTORY, 5, seed -> tradeInTheMiddle(seed, true, "baker", "dyer", "mason"));
    TrainingPage unseen = tradeInTheMiddle(99, true, "cutler", "roper");

    assertThat(tagger.rules().origins()).isEqualTo(Map.of("trade", Origin.ABOVE));
    assertThat(read(DIRECTORY, unseen.page(), tagger).data()).isEqualTo(unseen.truth());
  }

  @Test
  void eachItemGetsAClassThatIsNotPrinted() {
    Tagger tagger = learn(CATALOGUE, 5, LearntRulesTest::catalogue);
    TrainingPage unseen = catalogue(99);

    assertThat(tagger.rules().origins()).isEqualTo(Map.of("works.kind", Origin.CLASS));
    assertThat(read(CATALOGUE, unseen.page(), tagger).data()).isEqualTo(unseen.truth());
  }

  @Test
  void aStrayTitleMovesNoOtherOnToTheWrongNumber() {
    ItemOrder order = learn(CATALOGUE, 3, LearntRulesTest::catalogue).rules().items().get("works");
    Spread spread = new Spread(Page.ofText("p", "Invalides\n82 Echo\n83\n84 Portrait"), null);
    List<ItemOrder.Value> values = new ArrayList<>();
    for (String field : List.of("title", "number", "title", "number", "number", "title")) {
      values.add(
          new ItemOrder.Value(
              "works." + field,
              true,
              new Range(values.size(), values.size() + 1),
              values.isEmpty() ? 0.9 : 0.999));
    }

    assertThat(order.group(new Tokens(spread, spread.rows()), values))
        .containsExactly(List.of(1, 2), List.of(3), List.of(4, 5));
  }

  @Test
  void eachLayoutHasItsOwnOrderOfDayAndMonthAndAnAddressIsReadDownItsColumn() {
    Tagger tagger =
        learn(INVOICE, 12, seed -> invoice(seed, LocalDate.of(2015, 1 + seed, 5 + seed)));

    for (int seed : List.of(98, 99)) {
      TrainingPage unseen = invoice(seed, LocalDate.of(2019, 3, 4));
      Extraction.Extracted result = read(INVOICE, unseen.page(), tagger);
      assertThat(result.data().toString()).isEqualTo(unseen.truth().toString());
      assertThat(result.places().at("/~1address/more")).hasSize(1);
    }
  }

  @Test
  void valuesThatComeBackMendTheOcrAndOthersDoNot() {
    List<KnownValues.Reading> goods = new ArrayList<>();
    List<KnownValues.Reading> names = new ArrayList<>();
    for (int page = 0; page < 10; page++) {
      goods.add(
          new KnownValues.Reading(page, "Linen thr" + (char) ('f' + page) + "ad", "Linen thread"));
      names.add(
          new KnownValues.Reading(
              page, "Martin" + (char) ('a' + page), "Martin" + (char) ('a' + page)));
    }

    assertThat(new Lexicon(KnownValues.learn(goods).orElseThrow()).mend("Linen thrcad"))
        .isEqualTo("Linen thread");
    assertThat(KnownValues.learn(names)).isEmpty();
  }

  @Test
  void anOverconfidentProbabilityBecomesTheShareThatIsRight() {
    List<ConfidenceCurve.Trial> trials = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      trials.add(new ConfidenceCurve.Trial(evidence("name", 0.99), i % 10 < 7));
      trials.add(new ConfidenceCurve.Trial(evidence("name", 0.6), i % 10 < 2));
      trials.add(new ConfidenceCurve.Trial(evidence("street", 0.99), i % 20 < 19));
    }
    ConfidenceCurve curve = ConfidenceCurve.fit(trials);

    assertThat(curve.confidence(evidence("name", 0.99))).isCloseTo(0.7, within(0.02));
    assertThat(curve.confidence(evidence("name", 0.6))).isCloseTo(0.2, within(0.02));
    assertThat(curve.confidence(evidence("street", 0.99))).isCloseTo(0.95, within(0.02));
  }

  @Test
  void crossValidationScoresAPageThatItCouldNotLabel() {
    List<TrainingPage> pages =
        new ArrayList<>(IntStream.range(0, 4).mapToObj(LearntRulesTest::catalogue).toList());
    pages.add(new TrainingPage(Page.ofText("smudged", "~~ ;; ~~"), null, catalogue(9).truth()));
    Training training = new Training(CATALOGUE, pages, 0);
    List<CrossValidation.Point> curve = training.validation(2).curve(share -> {});

    assertThat(training.placement().foreign()).containsExactly("smudged");
    assertThat(curve.get(curve.size() - 1).metrics().get("recall").value()).isEqualTo(0.8);
  }

  /** Through its file, so that every rule is shown to be kept there. */
  private Tagger learn(Task task, int pages, IntFunction<TrainingPage> page) {
    TaggerFile.write(
        Invented.tagger(task, IntStream.range(0, pages).mapToObj(page).toList()),
        folder.resolve("t"));
    return TaggerFile.read(folder.resolve("t"), "t");
  }

  private static Extraction.Extracted read(Task task, Page page, Tagger tagger) {
    return (Extraction.Extracted) Method.of(task).extract(page, null, tagger);
  }

  private static ConfidenceCurve.Evidence evidence(String field, double probability) {
    return new ConfidenceCurve.Evidence(field, probability, 0.9, 0.9, 8, 0.5, false);
  }

  private static Task listOf(String properties) {
    return Tasks.task(
        "schema: {properties: {entries: {type: array, items: {properties: {"
            + properties
            + "}}}}}\nextract: {strategy: tagger}");
  }

  private static TrainingPage underHeadings(int seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    ObjectNode truth = Json.object();
    for (int i = 0; i < 14; i++) {
      String heading = TRADES.get((3 * seed + (i + 2) / 4) % TRADES.size());
      text.append(i % 4 == 2 ? heading + "\n" : "");
      String own = i % 5 == 4 ? Invented.word(random).toLowerCase(Locale.ROOT) : null;
      text.append(entry(random, truth, own == null ? heading : own))
          .append(own == null ? ".\n" : " (" + own + ").\n");
    }
    return new TrainingPage(Page.ofText("p" + seed, text.toString()), null, truth);
  }

  private static TrainingPage withDittos(int seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    ObjectNode truth = Json.object();
    String trade = "";
    for (int i = 0; i < 12; i++) {
      int kind = i == 0 ? 0 : random.nextInt(4);
      trade = kind == 0 ? Invented.word(random).toLowerCase(Locale.ROOT) : trade;
      text.append(entry(random, truth, kind == 3 ? null : trade))
          .append(kind == 0 ? ", " + trade + ".\n" : kind == 3 ? ".\n" : ", do.\n");
    }
    return new TrainingPage(Page.ofText("p" + seed, text.toString()), null, truth);
  }

  private static TrainingPage tradeInTheMiddle(int seed, boolean dittos, String... trades) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    ObjectNode truth = Json.object();
    String above = "";
    for (int i = 0; i < 12; i++) {
      String trade = trades[random.nextInt(trades.length)];
      String printed = dittos && trade.equals(above) ? "do." : trade;
      text.append(entry(random, truth, trade).replace(", ", ", " + printed + ", ")).append(".\n");
      above = trade;
    }
    return new TrainingPage(Page.ofText("p" + seed, text.toString()), null, truth);
  }

  private static String entry(Random random, ObjectNode truth, @Nullable String trade) {
    String name = Invented.word(random);
    String street = Invented.word(random) + " Street";
    ObjectNode entry =
        truth.withArrayProperty("entries").addObject().put("name", name).put("street", street);
    if (trade != null) {
      entry.put("trade", trade);
    }
    return name + ", " + street;
  }

  private static TrainingPage catalogue(int seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    ObjectNode truth = Json.object();
    for (int i = 0, number = 100; i < 6; i++) {
      String artist = Invented.word(random).toUpperCase(Locale.ROOT);
      ObjectNode entry = truth.withArrayProperty("entries").addObject().put("artist", artist);
      text.append(artist).append(".\n");
      for (int work = 0; work <= i % 3; work++, number++) {
        boolean carved = random.nextBoolean();
        String title = "View of " + Invented.word(random);
        entry
            .withArrayProperty("works")
            .addObject()
            .put("number", "" + number)
            .put("title", title)
            .put("kind", carved ? "sculpture" : "painting");
        text.append(number).append(". ").append(title).append(carved ? "; marble.\n" : "; oil.\n");
      }
    }
    return new TrainingPage(Page.ofText("p" + seed, text.toString()), null, truth);
  }

  /** One supplier prints the day first, and the other the month. */
  private static TrainingPage invoice(int seed, LocalDate day) {
    Random random = new Random(seed);
    String street = (1 + random.nextInt(90)) + " " + Invented.word(random) + " Road";
    String town = Invented.word(random) + " Harbour";
    BigDecimal total = BigDecimal.valueOf(1001 + 10L * random.nextInt(900), 2);
    String text =
        "%s\n%-30sIssued %s\n%-30sOur reference K%d\n\nTotal%25s%s\n"
            .formatted(
                seed % 2 == 0 ? "Thistle Bindery" : "Maple Paperworks",
                street,
                day.format(
                    DateTimeFormatter.ofPattern(seed % 2 == 0 ? "dd/MM/yyyy" : "MM/dd/yyyy")),
                town,
                seed,
                "",
                total);
    return new TrainingPage(
        Page.ofText("p" + seed, text),
        null,
        Json.object()
            .put("date", day.toString())
            .put("address", street + " " + town)
            .put("total", total));
  }
}
