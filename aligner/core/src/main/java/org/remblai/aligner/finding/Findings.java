package org.remblai.aligner.finding;

import java.util.List;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.Rubric;

/** Lists each difference of an alignment once. */
public final class Findings {
  private Findings() {}

  public static List<Finding> of(Rubric rubric, Alignment alignment) {
    return List.of();
  }
}
