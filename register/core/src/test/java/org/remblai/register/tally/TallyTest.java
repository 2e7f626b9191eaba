package org.remblai.register.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;

class TallyTest {
  final Random random = new Random(7);

  @Test
  void isTheSameInAnyOrderAndAfterAnyReplacements() {
    Map<String, PageResult> pages = new LinkedHashMap<>();
    IntStream.range(0, 50).forEach(page -> pages.put("p" + page, result("model")));
    Tally straight = new Tally();
    pages.forEach((page, result) -> straight.add(page, 2, result));

    List<String> shuffled = new ArrayList<>(pages.keySet());
    Collections.shuffle(shuffled, random);
    Tally winding = new Tally();
    for (String page : shuffled) {
      PageResult earlier = result("earlier model");
      winding.add(page, 1, earlier);
      winding = Json.read(Json.bytes(winding), Tally.class);
      winding.remove(page, 1, Json.read(Json.bytes(earlier), PageResult.class));
      winding.add(page, 2, pages.get(page));
    }

    Expectation expected = expectation(2, pages.keySet());
    assertThat(winding.meets(expected)).isTrue();
    assertThat(winding.figures()).isEqualTo(straight.figures());
    assertThat(winding.scope(expected)).isEqualTo(straight.scope(expected));
    assertThat(winding.scope(expected).system().models()).hasSize(1);
  }

  @Test
  void doesNotSettleOnAMissingPageOrAnOldRevision() {
    Expectation expected = expectation(2, List.of("a", "b"));
    Tally tally = new Tally();

    tally.add("a", 2, result("model"));
    assertThat(tally.meets(expected)).isFalse();
    assertThat(tally.scope(expected).corpus().pages()).isEqualTo(new PageCounts(1, 0, 0, 1, 0, 0));

    tally.add("b", 1, result("model"));
    assertThat(tally.meets(expected)).isFalse();
  }

  private PageResult result(String model) {
    PageMetrics metrics =
        new PageMetrics(Map.of("imq", new Fraction(random.nextDouble() * 9, 9)), Map.of());
    return new PageResult(
        PageState.SCORED, null, metrics, List.of(Json.object().put("name", model)), null);
  }

  private static Expectation expectation(long revision, Collection<String> pages) {
    SetDigest versions =
        pages.stream()
            .map(page -> Expectation.version(page, revision))
            .reduce(SetDigest.EMPTY, SetDigest::plus);
    Scope.Corpus corpus =
        new Scope.Corpus("c", SetDigest.EMPTY, new PageCounts(0, 0, 0, pages.size(), 0, 0));
    return new Expectation(
        revision,
        versions,
        new Scope(
            "t",
            corpus,
            null,
            null,
            new Scope.MeasuredSystem("s", null, null, List.of()),
            Purpose.PRODUCTION));
  }
}
