package org.remblai.common.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegressionGateTest {
  private static final int TRIALS = 1000;
  private static final FigureName HEADLINE = new FigureName(null, "soft_f1");

  @ParameterizedTest
  @CsvSource({
    "3, 1, 0.5",
    "3, 11, 0.5",
    "5, 4, 0.8",
    "10, 11, 0.6",
    "30, 1, 0.9",
    "30, 30, 0.8",
    "130, 11, 0.8"
  })
  void equalSystemsSeldomFail(int pages, int fields, double right) {
    double failures = failures(pages, fields, right, right);
    System.out.printf(
        "%d pages of %d fields: %.3f of equal systems fail%n", pages, fields, failures);
    assertThat(failures).isLessThanOrEqualTo(0.07);
  }

  @Test
  void aFallOfFivePointsIsCaught() {
    assertThat(failures(130, 11, 0.80, 0.75)).isGreaterThan(0.8);
  }

  /** The share of seeded trials that fail. Each page is as hard for one system as for the other. */
  private static double failures(int pages, int fields, double rightBefore, double rightNow) {
    Random random = new Random(1);
    List<FigureName> names = new ArrayList<>(List.of(HEADLINE));
    IntStream.range(0, fields).forEach(field -> names.add(new FigureName("f" + field, "soft_f1")));
    int failed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      PageFractions before = new PageFractions(names);
      PageFractions now = new PageFractions(names);
      for (int page = 0; page < pages; page++) {
        double ease = 0.2 * random.nextDouble() - 0.1;
        before.add("p" + page, page(random, names, rightBefore + ease));
        now.add("p" + page, page(random, names, rightNow + ease));
      }
      Map<FigureName, PairedTest> tests = new HashMap<>();
      names.forEach(name -> tests.put(name, now.against(before, name)));
      failed += new RegressionGate(0).regressions(tests).isEmpty() ? 0 : 1;
    }
    return (double) failed / TRIALS;
  }

  private static PageMetrics page(Random random, List<FigureName> names, double chance) {
    Map<String, Map<String, Fraction>> fields = new HashMap<>();
    double right = 0;
    for (FigureName name : names.subList(1, names.size())) {
      int earned = random.nextDouble() < chance ? 1 : 0;
      fields.put(name.field(), Map.of("soft_f1", new Fraction(earned, 1)));
      right += earned;
    }
    return new PageMetrics(Map.of("soft_f1", new Fraction(right, fields.size())), fields);
  }
}
