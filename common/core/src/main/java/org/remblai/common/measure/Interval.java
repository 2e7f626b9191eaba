package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.apache.commons.statistics.distribution.TDistribution;

/** A 95% confidence interval over sampled pages. In JSON it is {@code [low, high]}. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"low", "high"})
public record Interval(double low, double high) {
  static final int FEWEST_PAGES = 3;
  static final String TOO_FEW_PAGES = "fewer than " + FEWEST_PAGES + " pages";

  /** Student's interval, given the sum of the squares of each page's share of the error. */
  static Interval around(double value, double squares, long pages) {
    double t = TDistribution.of((double) (pages - 1)).inverseCumulativeProbability(0.975);
    double margin = t * Math.sqrt(squares * (double) pages / (double) (pages - 1));
    return new Interval(value - margin, value + margin);
  }

  Interval cutTo(double least, double most) {
    return new Interval(Math.max(least, low), Math.min(most, high));
  }
}
