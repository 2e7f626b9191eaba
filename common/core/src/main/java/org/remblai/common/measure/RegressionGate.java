package org.remblai.common.measure;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Says which figures fell beyond noise. Two equal systems fail it one time in twenty at most: half
 * of that chance goes to the figures of whole records, and half to those of fields, each shared
 * evenly (Bonferroni).
 *
 * @param margin a fall that is tolerated
 */
public record RegressionGate(double margin) {
  private static final double FALSE_ALARMS = 0.05;

  public List<FigureName> regressions(Map<FigureName, PairedTest> tests) {
    Map<Boolean, Long> count =
        tests.entrySet().stream()
            .filter(test -> test.getValue().value() != null)
            .collect(
                Collectors.partitioningBy(
                    test -> test.getKey().field() == null, Collectors.counting()));
    return tests.entrySet().stream()
        .filter(
            test ->
                worse(test.getKey(), test.getValue()).chanceOfFall(margin)
                        * Math.max(1, requireNonNull(count.get(test.getKey().field() == null)))
                    < FALSE_ALARMS / 2)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Where a metric counts errors, a rise is the fall. */
  private static PairedTest worse(FigureName name, PairedTest test) {
    return test.value() != null && Metric.countsErrors(name.metric())
        ? new PairedTest(-test.value(), test.squares(), test.pages())
        : test;
  }
}
