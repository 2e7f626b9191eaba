package org.remblai.assessment.estimate;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fraction;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;

/**
 * The mean and spread of each signal over all of a system's pages, in constant space. The sums are
 * whole numbers, so the order of pages makes no difference and a page can be taken out again. The
 * JSON form is stored: keep it readable.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class SignalTotals {
  private static final double UNITS = 1e6;

  /** A spread under this is rounding, and tells nothing. */
  private static final double LEAST_VARIANCE = 2 / UNITS;

  /**
   * Sums over records, in millionths but for the weight: of the signal as it was given, and as it
   * is scaled.
   */
  private record Moments(long weight, long given, long sum, long squares) {
    @Nullable Moments plus(Moments more) {
      return weight + more.weight == 0
          ? null
          : new Moments(
              weight + more.weight, given + more.given, sum + more.sum, squares + more.squares);
    }

    double mean() {
      return (double) sum / UNITS / (double) weight;
    }

    double variance() {
      return (double) squares / UNITS / (double) weight - mean() * mean();
    }
  }

  private long pages;
  private long failed;
  private long weights;
  private final Map<SignalKind, Moments> signals = new EnumMap<>(SignalKind.class);

  /** Adds a page; null stands for one that failed. */
  public void add(@Nullable PageSignals page) {
    change(page, 1);
  }

  /** Undoes {@link #add} exactly. */
  public void remove(@Nullable PageSignals page) {
    change(page, -1);
  }

  /** These totals with so many more pages that failed. */
  public SignalTotals plusFailed(long more) {
    SignalTotals sum = new SignalTotals();
    sum.pages = pages + more;
    sum.failed = failed + more;
    sum.weights = weights;
    sum.signals.putAll(signals);
    return sum;
  }

  /** The sum of a signal over the records that have it, and their number; null if none has. */
  public @Nullable Fraction sum(SignalKind kind) {
    Moments moments = signals.get(kind);
    return moments == null
        ? null
        : new Fraction((double) moments.given() / UNITS, (double) moments.weight());
  }

  /** All the pages, the failed ones too. */
  public long pages() {
    return pages;
  }

  long failed() {
    return failed;
  }

  /**
   * Whether the signal differs from page to page, and nearly all pages have it. One that only the
   * sample has, as when just its OCR is given, would narrow the interval and correct nothing.
   */
  boolean usable(Predictor predictor) {
    Moments moments = signals.get(predictor.kind());
    return moments != null
        && 10 * moments.weight() >= 9 * weights
        && moments.variance() > LEAST_VARIANCE;
  }

  double mean(Predictor predictor) {
    Moments moments = signals.get(predictor.kind());
    return moments == null ? 0 : (double) moments.given() / UNITS / (double) moments.weight();
  }

  /** By how many standard deviations a page is better than the mean; 0 if it lacks the signal. */
  double standardised(Predictor predictor, PageSignals page) {
    Double value = page.value(predictor.kind());
    Moments moments = signals.get(predictor.kind());
    return value == null || moments == null || !usable(predictor)
        ? 0
        : (predictor.scaled(value) - moments.mean()) / Math.sqrt(moments.variance());
  }

  private void change(@Nullable PageSignals page, int step) {
    pages += step;
    if (page == null) {
      failed += step;
      return;
    }
    long weight = (long) step * Predictor.weight(page);
    weights += weight;
    for (Predictor predictor : Predictor.ALL) {
      Double value = page.value(predictor.kind());
      if (value != null) {
        double scaled = predictor.scaled(value);
        signals.merge(
            predictor.kind(),
            new Moments(
                weight,
                weight * Math.round(value * UNITS),
                weight * Math.round(scaled * UNITS),
                weight * Math.round(scaled * scaled * UNITS)),
            Moments::plus);
      }
    }
  }
}
