package org.remblai.cli.measurements;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.Collision;
import org.remblai.register.ledger.QuotedFigures;
import org.remblai.register.ledger.Standing;

/** Parts of a measurement, short enough for a table. */
final class MeasurementCells {
  private MeasurementCells() {}

  static String figure(String metric, Measure measure) {
    return QuotedFigures.value(metric, measure) + " (" + QuotedFigures.fraction(measure) + ")";
  }

  static String interval(String metric, Measure measure) {
    return measure.interval() == null ? "none" : QuotedFigures.interval(metric, measure.interval());
  }

  static String pages(Scope scope) {
    PageCounts pages = scope.corpus().pages();
    return pages.scored()
        + " of "
        + (pages.scored()
            + pages.failed()
            + pages.withoutTruth()
            + pages.learnt()
            + pages.waiting())
        + " scored"
        + (pages.failed() == 0 ? "" : ", " + pages.failed() + " failed");
  }

  static String truth(Scope scope) {
    Scope.Truth truth = scope.truth();
    if (truth == null) {
      return "none";
    }
    return scope.corpus().pooled().isEmpty()
        ? version(truth.version())
        : scope.corpus().pooled().stream()
            .map(member -> version(member.truth()))
            .collect(Collectors.joining(" + "));
  }

  static String ids(List<Long> ids) {
    return ids.stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  /** All that a reader must know beside the status. */
  static String marks(Standing standing) {
    List<String> marks =
        new ArrayList<>(marks(standing.trial(), standing.partial(), standing.collisions()));
    if (standing.entry().outside() != null) {
      marks.add("made outside");
    }
    standing.remarks().forEach(remark -> marks.add(remark.kind() + " " + remark.id()));
    return String.join("; ", marks);
  }

  static List<String> marks(boolean trial, boolean partial, List<Collision> collisions) {
    List<String> marks = new ArrayList<>();
    if (trial) {
      marks.add("trial");
    }
    if (partial) {
      marks.add("partial");
    }
    for (Collision one : collisions) {
      marks.add(
          "collision with %s (%s %s)".formatted(ids(one.entries()), one.metric(), one.shown()));
    }
    return marks;
  }

  private static String version(@Nullable Integer version) {
    return version == null ? "unnumbered" : "v" + version;
  }
}
