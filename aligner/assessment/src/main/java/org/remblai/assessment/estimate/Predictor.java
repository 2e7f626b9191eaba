package org.remblai.assessment.estimate;

import java.util.List;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;

/**
 * A signal that may tell a page's quality.
 *
 * @param odds that it does, before any truth is seen; a few pages cannot choose among equals
 */
record Predictor(SignalKind kind, double odds) {
  static final List<Predictor> ALL =
      List.of(
          new Predictor(SignalKind.CONFIDENCE, 4),
          new Predictor(SignalKind.FIELD_CONFIDENCE, 1),
          new Predictor(SignalKind.AGREEMENT, 0.5),
          new Predictor(SignalKind.FILLED_FIELDS, 0.7),
          new Predictor(SignalKind.GROUNDING, 0.7),
          new Predictor(SignalKind.OCR_CONFIDENCE, 0.3),
          new Predictor(SignalKind.CLAIMED_TEXT, 0.1),
          new Predictor(SignalKind.VALID, 0.1),
          new Predictor(SignalKind.GARBLED, 0.1),
          new Predictor(SignalKind.REPEATED, 0.1));

  /** Keeps the logarithm of a confidence of 0 finite. */
  private static final double LEAST_CONFIDENCE = 0.02;

  /**
   * The signal as the regression takes it, on which more is better. Quality falls ever faster as
   * confidence does, so that goes by its logarithm; a negative one is a logarithm already.
   */
  double scaled(double value) {
    if (kind == SignalKind.CONFIDENCE) {
      return Math.log(Math.max(0, value) + LEAST_CONFIDENCE) + Math.min(0, value);
    }
    return kind.worse() == SignalKind.Worse.HIGHER ? -value : value;
  }

  /** How much a page counts: its records, which stand for its share of the metric. */
  static int weight(PageSignals page) {
    return Math.max(1, page.records());
  }
}
