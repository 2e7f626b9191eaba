package org.remblai.aligner.record;

import org.remblai.aligner.comparator.Comparison;
import org.remblai.common.document.FieldPath;

/**
 * One compared part of a record.
 *
 * @param name its whole path from the top record, as the task writes it
 * @param path its path from the record or nested record that holds it
 * @param floor the quality under which it earns nothing
 * @param skipEmpty whether it is left out where both sides lack it, even if other fields then agree
 */
public record ComparedField(
    String name,
    FieldPath path,
    double weight,
    Comparison comparison,
    double floor,
    boolean skipEmpty) {
  public ComparedField(String name, FieldPath path, double weight, Comparison comparison) {
    this(name, path, weight, comparison, 0, false);
  }

  /** What it earns for the quality that its comparator gives. */
  public double credit(double quality) {
    return RecordComparison.reaches(quality, floor) ? quality : 0;
  }
}
