package org.remblai.register.cost;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.outcome.Effort;

/**
 * The efforts of many pages, in bounded space. Their order makes no difference, and one can be
 * taken out again.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class Efforts {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private long pages;
  private long calls;
  private long tokensIn;
  private long tokensOut;
  private long milliseconds;

  /** Pages for which a model was called, and no token counted. */
  private long uncounted;

  /** Pages by their milliseconds, rounded. */
  private final SortedMap<Long, Long> latencies = new TreeMap<>();

  /** Adds a page with a step of 1, and takes it out with −1. */
  public void count(Effort effort, long step) {
    if (effort.calls() == 0 && effort.milliseconds() == 0) {
      return;
    }
    pages += step;
    calls += step * effort.calls();
    tokensIn += step * effort.tokensIn();
    tokensOut += step * effort.tokensOut();
    milliseconds += step * effort.milliseconds();
    uncounted += effort.calls() > 0 && effort.tokensIn() == 0 ? step : 0;
    long rounded = BigDecimal.valueOf(effort.milliseconds()).round(THREE_DIGITS).longValue();
    if (latencies.merge(rounded, step, Long::sum) == 0) {
      latencies.remove(rounded);
    }
  }

  /** Null when no page's effort was measured. */
  public @Nullable Cost cost(Rates rates) {
    if (pages == 0) {
      return null;
    }
    boolean counted = uncounted == 0;
    double seconds = (double) milliseconds / 1000;
    double each = 1.0 / (double) pages;
    double hours = seconds * each / 3600 / rates.pagesAtOnce();
    Double wattHours = rates.watts() == null ? null : rates.watts() * hours;
    Double energy =
        wattHours == null || rates.tariff() == null ? null : wattHours / 1000 * rates.tariff();
    Double hardware =
        rates.hardwarePrice() == null || rates.hardwareHours() == null
            ? null
            : rates.hardwarePrice() / rates.hardwareHours() * hours;
    return new Cost(
        pages,
        calls,
        counted ? tokensIn : null,
        counted ? tokensOut : null,
        seconds,
        new Cost.Latency(
            percentile(50), percentile(90), percentile(95), percentile(99), latencies.lastKey()),
        new Cost.PerPage(
            counted ? (double) tokensIn * each : null,
            counted ? (double) tokensOut * each : null,
            seconds * each,
            wattHours,
            energy,
            hardware,
            energy == null || hardware == null ? null : energy + hardware),
        rates);
  }

  private long percentile(int percent) {
    long seen = 0;
    for (Map.Entry<Long, Long> latency : latencies.entrySet()) {
      seen += latency.getValue();
      if (seen * 100 >= pages * percent) {
        return latency.getKey();
      }
    }
    throw new AssertionError("the latencies count every page");
  }
}
