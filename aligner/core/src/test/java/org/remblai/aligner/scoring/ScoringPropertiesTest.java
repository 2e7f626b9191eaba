package org.remblai.aligner.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.aligner.Cases;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.matching.Assignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.Qualities;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.json.Json;

class ScoringPropertiesTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @ValueSource(strings = {"assignment", "ordered", "transport", "leaves"})
  void aDocumentAgainstItselfScoresOne(String matching) {
    for (int trial = 0; trial < 100; trial++) {
      JsonNode document = records(1 + random.nextInt(8));
      PageDetails page = Cases.score("{matching: " + matching + "}", document, document);
      assertThat(Cases.value(page, "soft_f1")).isEqualTo(1);
      assertThat(Cases.value(page, "wasserstein")).isZero();
      assertThat(page.findings()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"assignment", "transport", "leaves"})
  void noFigureDependsOnTheOrderOfRecords(String matching) {
    for (int trial = 0; trial < 300; trial++) {
      JsonNode truth = records(1 + random.nextInt(7));
      JsonNode prediction = records(random.nextInt(7));
      Scorer scorer = new Scorer(Cases.instrument("{matching: " + matching + "}", truth));
      assertThat(scorer.score(shuffled(truth), shuffled(prediction)))
          .isEqualTo(scorer.score(truth, prediction));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"assignment", "ordered", "transport"})
  void noRecordIsBothMissedAndMatched(String matching) {
    for (int trial = 0; trial < 300; trial++) {
      PageDetails page =
          Cases.score(
              "{matching: " + matching + "}",
              records(1 + random.nextInt(7)),
              records(random.nextInt(7)));
      List<Integer> omitted =
          page.findings().stream()
              .filter(f -> f.kind() == Finding.Kind.OMITTED)
              .flatMap(f -> f.truth().stream())
              .toList();
      assertThat(omitted).doesNotHaveDuplicates();
      assertThat(page.pairs()).noneMatch(pair -> pair.hit() && omitted.contains(pair.truth()));
      assertThat(page.findings())
          .noneMatch(
              f ->
                  f.kind() != Finding.Kind.OMITTED
                      && f.truth().stream().anyMatch(omitted::contains));
    }
  }

  /** The tuned rows, the sieves and the sparse solver, against plain qualities pair by pair. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{fields: {n: levenshtein}}",
        "{fields: {n: levenshtein, p: {with: jaccard, weight: 2}}}",
        "{empty: skip, fields: {n: {with: levenshtein, weight: 3}, p: jaccard, k: exact}}"
      })
  void aLongListIsCertifiedOptimalForEveryPair(String compare) {
    ArrayNode truth = Json.MAPPER.createArrayNode();
    ArrayNode prediction = Json.MAPPER.createArrayNode();
    for (int i = 0; i < 1100; i++) {
      ObjectNode record = record().put("n", word(i % 50 == 0 ? 90 : 16, "abcdefghijklmnop𠮷é"));
      truth.add(record);
      prediction.add(
          i % 9 == 0
              ? record()
              : record.deepCopy().put("n", record.get("n").asText() + word(3, "xy")));
    }
    RecordComparison recordComparison = Cases.instrument(compare, truth).recordComparison();
    List<ComparedRecord> rows = recordComparison.read(truth);
    List<ComparedRecord> columns = recordComparison.read(prediction);
    Assignment assignment = Assignment.of(new Qualities(recordComparison, rows, columns));
    double duals = 0;
    double worst = 0;
    for (int row = 0; row < rows.size(); row++) {
      duals += (double) (assignment.profit(row) + assignment.price(row)) / Qualities.UNIT;
      for (int column = 0; column < columns.size(); column++) {
        double bound =
            (double) (assignment.profit(row) + assignment.price(column)) / Qualities.UNIT;
        worst =
            Math.max(worst, recordComparison.quality(rows.get(row), columns.get(column)) - bound);
      }
    }
    assertThat(worst).isLessThan(1e-12);
    assertThat(
            recordComparison.align(rows, columns).pairs().stream().mapToDouble(Pair::quality).sum())
        .isCloseTo(duals, within(1e-7));
  }

  private JsonNode records(int count) {
    return Json.tree(Stream.generate(this::record).limit(count).toList());
  }

  /** Few letters and few numbers, so that ties are common. */
  private ObjectNode record() {
    ObjectNode record = Json.object().put("n", "a" + word(2, "ab")).put("k", word(1, "xy"));
    record.set("p", Json.tree(random.ints(random.nextInt(4), 1, 7).toArray()));
    record.set(
        "at",
        Json.tree(
            Stream.generate(() -> Map.of("s", word(2, "uv"))).limit(random.nextInt(3)).toList()));
    return record;
  }

  private String word(int longest, String letters) {
    int[] alphabet = letters.codePoints().toArray();
    int[] word =
        random
            .ints(random.nextInt(longest + 1), 0, alphabet.length)
            .map(i -> alphabet[i])
            .toArray();
    return new String(word, 0, word.length);
  }

  private JsonNode shuffled(JsonNode node) {
    if (node.isArray()) {
      List<JsonNode> items = new ArrayList<>(node.valueStream().map(this::shuffled).toList());
      Collections.shuffle(items, random);
      return Json.tree(items);
    }
    JsonNode copy = node.deepCopy();
    node.properties()
        .forEach(member -> ((ObjectNode) copy).set(member.getKey(), shuffled(member.getValue())));
    return copy;
  }
}
