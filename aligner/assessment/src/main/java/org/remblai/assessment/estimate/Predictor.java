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
          new Predictor(SignalKind.AGREEMENT, 0.5),
          new Predictor(SignalKind.FILLED_FIELDS, 0.7),
          new Predictor(SignalKind.GROUNDING, 0.7),
          new Predictor(SignalKind.OCR_CONFIDENCE, 0.3),
          new Predictor(SignalKind.CLAIMED_TEXT, 0.1),
          new Predictor(SignalKind.VALID, 0.1),
          new Predictor(SignalKind.GARBLED, 0.1),
          new Predictor(SignalKind.REPEATED, 0.1));

  /** 1 when more of the signal is better, and otherwise −1. */
  int sign() {
    return kind.worse() == SignalKind.Worse.HIGHER ? -1 : 1;
  }

  /** How much a page counts: its records, which stand for its share of the metric. */
  static int weight(PageSignals page) {
    return Math.max(1, page.records());
  }
}
