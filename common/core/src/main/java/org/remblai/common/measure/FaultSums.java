package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonFormat;

/** The running sums of one owner and kind. Gains are in whole billionths, as in {@link Sums}. */
record FaultSums(
    Owner owner,
    String kind,
    long count,
    @JsonFormat(shape = JsonFormat.Shape.STRING) long numerator,
    @JsonFormat(shape = JsonFormat.Shape.STRING) long denominator) {

  static FaultSums of(Fault page) {
    return new FaultSums(
        page.owner(),
        page.kind(),
        page.count(),
        Math.round(page.gain().numerator() * Sums.UNITS),
        Math.round(page.gain().denominator() * Sums.UNITS));
  }

  FaultSums negated() {
    return new FaultSums(owner, kind, -count, -numerator, -denominator);
  }

  FaultSums plus(FaultSums more) {
    return new FaultSums(
        owner,
        kind,
        count + more.count,
        numerator + more.numerator,
        denominator + more.denominator);
  }

  Blame on(String metric, Measure headline) {
    double counted = headline.denominator() + (double) denominator / Sums.UNITS;
    Double value = headline.value();
    if (value == null || counted <= 0) {
      return new Blame(owner, kind, count, metric, null, null);
    }
    double bound = Math.min(1, (headline.numerator() + (double) numerator / Sums.UNITS) / counted);
    return new Blame(owner, kind, count, metric, bound, bound - value);
  }
}
