package org.remblai.cli.sample;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.remblai.cli.server.Api;
import org.remblai.cli.terminal.Words;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;
import org.remblai.ingest.protocol.CollectionSummary;
import org.remblai.ingest.sample.Margin;
import org.remblai.ingest.sample.SampleSummary;
import org.remblai.ingest.sample.Use;
import org.remblai.register.ledger.LedgerEntry;

/** Says how many more pages a wanted margin takes, from each system's newest figure. */
final class MarginAdvice {
  private MarginAdvice() {}

  static List<String> of(Api api, String collection, double wanted) {
    long all = api.get(Api.route("collections/%s", collection), CollectionSummary.class).pages();
    Map<Use, Long> sizes =
        api.list(Api.route("collections/%s/samples", collection), SampleSummary.class)
            .collect(Collectors.toMap(SampleSummary::use, SampleSummary::size));
    Map<String, LedgerEntry> newest = new TreeMap<>();
    api.list(Api.route("measurements?collection=%s", collection), LedgerEntry.class)
        .filter(entry -> margin(entry).isPresent())
        .forEach(
            entry ->
                newest.merge(
                    entry.scope().system().name(),
                    entry,
                    BinaryOperator.maxBy(Comparator.comparingLong(LedgerEntry::id))));
    if (newest.isEmpty()) {
      throw new BadInputException(
          "collection \"%s\" has no figure with an interval to reckon from; correct a first sample of about 10 pages, and run a system"
              .formatted(collection));
    }
    long available = all - sizes.getOrDefault(Use.LEARNING, 0L);
    return newest.entrySet().stream()
        .map(
            system ->
                Words.printable(system.getKey())
                    + ": "
                    + advice(margin(system.getValue()).orElseThrow(), wanted, available)
                    + (estimated(system.getValue()).isPresent()
                        ? " This counts on the estimate, which uses the signals of all pages."
                        : ""))
        .toList();
  }

  static String advice(Margin margin, double wanted, long available) {
    String now =
        String.format(
            Locale.ROOT,
            "soft_f1 is known to ±%.3f from %s. ",
            margin.width(),
            Words.count(margin.pages(), "page"));
    String goal = "±" + BigDecimal.valueOf(wanted).stripTrailingZeros().toPlainString();
    long needed = margin.pagesFor(wanted, available);
    if (needed == margin.pages()) {
      return now
          + (margin.width() <= wanted
              ? "That is within " + goal + "."
              : "Every page has truth, so for this collection the figure is exact.");
    }
    return now
        + "For %s, correct about %d more: --for measuring --size %d."
            .formatted(goal, needed - margin.pages(), needed);
  }

  private static Optional<Margin> margin(LedgerEntry entry) {
    return estimated(entry).or(() -> measured(entry));
  }

  private static Optional<Margin> estimated(LedgerEntry entry) {
    Estimate estimate = entry.estimate();
    return estimate == null || !entry.estimateCitable()
        ? Optional.empty()
        : Margin.of(
            new Measure(estimate.softF1().value(), 0, 0, estimate.softF1().interval(), null),
            estimate.pagesWithTruth(),
            OptionalLong.of(estimate.pages()));
  }

  private static Optional<Margin> measured(LedgerEntry entry) {
    PageCounts counts = entry.scope().corpus().pages();
    Scope.Truth truth = entry.scope().truth();
    Provenance provenance = truth == null ? null : truth.provenance();
    Measure headline = entry.metrics().get(Metric.SOFT_F1.key());
    // A failed page is in the figure only if it has truth.
    if (provenance == null || headline == null) {
      return Optional.empty();
    }
    long pages = Math.min(provenance.pages(), counts.scored() + counts.failed());
    OptionalLong population = entry.scope().population();
    return population.equals(OptionalLong.of(pages))
        ? Optional.of(new Margin(0, pages, population))
        : Margin.of(headline, pages, population);
  }
}
