package org.example;

import java.nio.file.Path;
import java.util.Locale;
import org.remblai.score.Figure;
import org.remblai.score.Result;
import org.remblai.score.Scoring;

/** Says in one line how good a prediction is. */
public final class QualityReport {
  private QualityReport() {}

  /** Each side is a document set; the comparators are inferred from the truth. */
  public static String of(Path truth, Path prediction) {
    Result result = Scoring.inferred().score(truth, prediction);
    Figure headline = result.metric("soft_f1");
    return String.format(
        Locale.ROOT,
        "soft_f1 %.3f (%.1f/%.0f)",
        headline.value().orElseThrow(),
        headline.numerator(),
        headline.denominator());
  }
}
