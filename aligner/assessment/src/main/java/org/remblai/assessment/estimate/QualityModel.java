package org.remblai.assessment.estimate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.estimate.AveragedRegression.Observation;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;

/**
 * Tells a page's quality from its signals. It is fitted on the pages that have truth, and reads
 * each signal against its mean and spread over all pages, so no signal needs a particular scale.
 */
public final class QualityModel {
  /** With fewer pages of truth than this, every page is expected to be like their mean. */
  static final int FEWEST_PAGES = 5;

  /** A signal that moves the quality by less than this is not worth naming. */
  private static final double NOTICEABLE = 0.005;

  private final SignalTotals all;
  private final List<Predictor> predictors;
  private final double[] slopes;
  private final double mean;

  private QualityModel(SignalTotals all, List<Predictor> predictors, double[] slopes, double mean) {
    this.all = all;
    this.predictors = predictors;
    this.slopes = slopes;
    this.mean = mean;
  }

  /**
   * The best model to be had. With too little truth, each signal counts as much as it is likely to
   * tell, which is enough to find the worst pages.
   */
  public static QualityModel of(SignalTotals all, List<PageWithTruth> sample) {
    QualityModel fitted = fit(all, sample);
    if (fitted != null
        && sample.stream().filter(page -> page.signals() != null).count() >= FEWEST_PAGES) {
      return fitted;
    }
    List<Predictor> predictors = Predictor.ALL.stream().filter(all::usable).toList();
    double[] slopes = predictors.stream().mapToDouble(one -> Math.sqrt(one.odds()) / 50).toArray();
    return new QualityModel(all, predictors, slopes, Double.NaN);
  }

  /** The model; null when no page with truth has both a prediction and something to count. */
  public static @Nullable QualityModel fit(SignalTotals all, List<PageWithTruth> sample) {
    return fit(
        all,
        sample,
        sample.stream().filter(page -> page.signals() != null).count() >= FEWEST_PAGES);
  }

  static @Nullable QualityModel fit(
      SignalTotals all, List<PageWithTruth> sample, boolean withSignals) {
    List<Predictor> predictors =
        Predictor.ALL.stream().filter(one -> withSignals && all.usable(one)).toList();
    int count = predictors.size();
    List<Observation> observations = new ArrayList<>();
    double[] signalSums = new double[count];
    double weights = 0;
    double numerators = 0;
    double denominators = 0;
    for (PageWithTruth page : sample) {
      PageSignals signals = page.signals();
      if (signals == null) {
        continue;
      }
      double[] values = new double[count + 1];
      for (int i = 0; i < count; i++) {
        values[i] = all.standardised(predictors.get(i), signals);
        signalSums[i] += Predictor.weight(signals) * values[i];
      }
      weights += Predictor.weight(signals);
      numerators += page.softF1().numerator();
      denominators += page.softF1().denominator();
      if (page.softF1().denominator() > 0) {
        values[count] = page.softF1().numerator() / page.softF1().denominator();
        observations.add(new Observation(values, page.softF1().denominator()));
      }
    }
    if (observations.isEmpty()) {
      return null;
    }
    double[] slopes = AveragedRegression.slopes(predictors, observations);
    double mean = numerators / denominators;
    for (int i = 0; i < count; i++) {
      mean -= slopes[i] * signalSums[i] / weights;
    }
    return new QualityModel(all, predictors, slopes, mean);
  }

  /** Whether truth has given it a scale; otherwise it only puts pages in order. */
  public boolean fitted() {
    return !Double.isNaN(mean);
  }

  /** What to expect of a page; null signals stand for one that failed. */
  public ExpectedPage expect(String id, @Nullable PageSignals page) {
    if (page == null) {
      return new ExpectedPage(id, 0.0, "the page failed");
    }
    double greatestLoss = NOTICEABLE;
    Predictor cause = null;
    for (int i = 0; i < slopes.length; i++) {
      double loss = -slopes[i] * all.standardised(predictors.get(i), page);
      if (loss > greatestLoss) {
        greatestLoss = loss;
        cause = predictors.get(i);
      }
    }
    return new ExpectedPage(
        id,
        fitted() ? Math.rint(Math.max(0, Math.min(1, mean + score(page))) * 1e4) / 1e4 : null,
        cause == null
            ? null
            : String.format(
                Locale.ROOT,
                "%s is %.2f, against %.2f on average",
                cause.kind().words(),
                requireNonNull(page.value(cause.kind())),
                all.mean(cause)));
  }

  /** By how much a page is expected to be better than the mean. */
  double score(@Nullable PageSignals page) {
    if (page == null) {
      return Double.NEGATIVE_INFINITY;
    }
    double score = 0;
    for (int i = 0; i < slopes.length; i++) {
      score += slopes[i] * all.standardised(predictors.get(i), page);
    }
    return score;
  }

  /**
   * The quality of all the pages that did not fail: that of the sample, less what the sample owes
   * to having better signals than they.
   */
  double mean() {
    return mean;
  }

  boolean hasSlopes() {
    return slopes.length > 0;
  }

  /** The signals that it goes by, the most telling first. */
  List<SignalKind> signals() {
    return IntStream.range(0, slopes.length)
        .filter(i -> slopes[i] >= NOTICEABLE)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -slopes[i]))
        .map(i -> predictors.get(i).kind())
        .toList();
  }
}
