package org.remblai.aligner.set;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Totals;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;

/**
 * A set of predictions measured against a set of truth.
 *
 * @param corpus the digest of the ids of the pages in the figures
 * @param scored how many pages have both truth and a prediction
 * @param learnt how many are left out, since the system had learnt from them
 * @param missed the pages with no prediction, which count as wholly missed
 * @param unreadable why a prediction could not be read, by its id; it counts as none
 * @param respelled the truth's id for each prediction that was paired despite zeros or an extension
 * @param withoutTruth the pages with no truth, which are left out
 * @param warnings signs that a figure is low for another reason than the predictions' content
 */
public record SetScore(
    Totals totals,
    SetDigest corpus,
    SetDigest truth,
    SetDigest prediction,
    long scored,
    long learnt,
    List<String> missed,
    SortedMap<String, String> unreadable,
    Map<String, String> respelled,
    List<String> withoutTruth,
    List<String> warnings) {
  /** Whether the truth has no page to measure on. */
  public boolean isEmpty() {
    return scored == 0 && missed.isEmpty();
  }

  /** The figures, with intervals for the collection that the scope knows of. */
  public Figures figures(Scope scope) {
    return totals.figures(scope.population());
  }

  /** The scope of these figures, under the names that the two sets go by. */
  public Scope scope(
      Task task,
      Instrument instrument,
      String truthName,
      String system,
      Purpose purpose,
      @Nullable JsonNode grounding) {
    return new Scope(
        task.name(),
        new Scope.Corpus(
            truthName,
            corpus,
            new PageCounts(scored, missed.size(), withoutTruth.size(), 0, 0, learnt)),
        new Scope.Truth(null, truth, null).counting(totals.figures()),
        instrument.toJson(),
        Scope.MeasuredSystem.ofImport(system, prediction),
        purpose,
        grounding);
  }
}
