package org.remblai.assessment.estimate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Interval;

/**
 * Estimates the {@code soft_f1} of all of a system's pages from the truth of a random sample.
 *
 * <p>This is the regression estimator of survey sampling, also known as prediction-powered
 * inference (Angelopoulos et al. 2023, arXiv:2311.01453). The sample's figure is corrected by how
 * far its signals are from those of all pages. That difference is zero on average whatever the
 * signals are worth, so useless ones cost a little width and bring no bias. The variance is the
 * jackknife's over the whole fit, so the interval also pays for having chosen the signals on the
 * same pages.
 */
public final class Estimator {
  private static final int FEWEST_FOR_INTERVAL = 3;

  /** A larger sample is left out by groups, which bounds the number of fits. */
  private static final int MOST_GROUPS = 50;

  /** The most by which the interval leans away from 0 or 1, as a share of its margin. */
  private static final double MOST_LEAN = 0.2;

  /** Near a quality of 1, pages are taken to vary by at least this standard deviation. */
  private static final double LEAST_SPREAD = 0.06;

  /** A sample whose failures are no likelier than this is taken to show more than is known. */
  private static final double BY_CHANCE = 0.05;

  private Estimator() {}

  /**
   * The estimate; null when no page with truth has both a prediction and something to count.
   *
   * @param all every page, those of the sample included
   * @param sample in any order
   */
  public static @Nullable Estimate estimate(SignalTotals all, List<PageWithTruth> sample) {
    List<PageWithTruth> pages =
        sample.stream().sorted(Comparator.comparing(PageWithTruth::id)).toList();
    QualityModel model = QualityModel.fit(all, pages);
    if (model == null) {
      return null;
    }
    Failures failures = Failures.of(all, pages);
    List<PageWithTruth> drawn =
        pages.stream().filter(page -> page.signals() != null || !failures.known()).toList();
    double value = Math.max(0, Math.min(1, failures.lower(model.mean(), drawn)));
    return new Estimate(
        pages.size() >= all.pages()
            ? new Estimate.Estimated(value, new Interval(value, value), null)
            : withInterval(value, drawn, pages.size(), model, failures),
        all.pages(),
        pages.size(),
        model.signals());
  }

  /**
   * The pages that failed, which earn nothing whether or not the sample has any. One with no truth
   * is taken to weigh half a page, as it has true records and no predicted ones.
   *
   * @param known whether every failure is taken to be known. Some show only where there is truth,
   *     as when the predictions lack a page, or it cannot be compared. The sample then has more of
   *     them than chance would give it, and its share of them stands for all pages.
   */
  private record Failures(SignalTotals all, List<PageWithTruth> withTruth, boolean known) {
    static Failures of(SignalTotals all, List<PageWithTruth> sample) {
      List<PageWithTruth> failed = sample.stream().filter(page -> page.signals() == null).toList();
      boolean known =
          failed.isEmpty()
              || sample.size() >= all.pages()
              || HypergeometricDistribution.of((int) all.pages(), (int) all.failed(), sample.size())
                      .survivalProbability(failed.size() - 1)
                  > BY_CHANCE;
      return new Failures(all, failed, known);
    }

    /**
     * The quality of all pages, from that of those which did not fail.
     *
     * @param drawn a sample, without its failed pages if the failures are known
     */
    double lower(double quality, List<PageWithTruth> drawn) {
      if (!known) {
        return quality
            * denominators(drawn.stream().filter(page -> page.signals() != null).toList())
            / denominators(drawn);
      }
      double usual = denominators(drawn) / drawn.size();
      double kept = usual * (double) (all.pages() - all.failed());
      double lost =
          denominators(withTruth) + usual / 2 * (double) (all.failed() - withTruth.size());
      return quality * kept / (kept + lost);
    }

    private static double denominators(List<PageWithTruth> pages) {
      return pages.stream().mapToDouble(page -> page.softF1().denominator()).sum();
    }
  }

  private static Estimate.Estimated withInterval(
      double value,
      List<PageWithTruth> pages,
      int withTruth,
      QualityModel model,
      Failures failures) {
    SignalTotals all = failures.all();
    if (pages.stream().filter(page -> page.softF1().denominator() > 0).count()
        < FEWEST_FOR_INTERVAL) {
      return new Estimate.Estimated(value, null, "fewer than " + FEWEST_FOR_INTERVAL + " pages");
    }
    int groups = Math.min(MOST_GROUPS, pages.size());
    double[] values = new double[groups];
    for (int group = 0; group < groups; group++) {
      int out = group;
      List<PageWithTruth> rest =
          IntStream.range(0, pages.size())
              .filter(i -> i % groups != out)
              .mapToObj(pages::get)
              .toList();
      QualityModel without = QualityModel.fit(all, rest, model.hasSlopes());
      values[group] =
          without == null ? (failures.known() ? value : 0) : failures.lower(without.mean(), rest);
    }
    double centre = Arrays.stream(values).average().orElseThrow();
    double squares = Arrays.stream(values).map(one -> (one - centre) * (one - centre)).sum();
    if (squares < 1e-18) {
      return new Estimate.Estimated(value, null, "every page with truth has the same ratio");
    }
    double unsampled = 1 - (double) withTruth / (double) all.pages();
    double freedom = groups - (model.hasSlopes() ? 2 : 1);
    double margin =
        TDistribution.of(freedom).inverseCumulativeProbability(0.975)
            * Math.sqrt(unsampled * squares * (groups - 1) / groups);
    return new Estimate.Estimated(
        value, skewed(value, margin, Math.sqrt(unsampled / pages.size())), null);
  }

  /**
   * A small sample of good pages usually lacks the rare bad ones, and so looks both better and more
   * even than its collection. The interval's centre therefore moves towards one half, as that of
   * Wilson's interval for a proportion does. And the nearer it comes to 1, the more it keeps a
   * least reach downwards.
   *
   * @param error the standard error of a mean over this sample, in standard deviations of a page
   */
  private static Interval skewed(double value, double margin, double error) {
    double wilson = (0.5 - value) * margin * margin / (value * (1 - value) + margin * margin);
    double centre = value + Math.copySign(Math.min(Math.abs(wilson), MOST_LEAN * margin), wilson);
    double nearness = Math.min(1, 1.25 * margin / (1 - value));
    double low = Math.min(centre - margin, value - nearness * 2 * LEAST_SPREAD * error);
    return new Interval(Math.max(0, low), Math.min(1, centre + margin));
  }
}
