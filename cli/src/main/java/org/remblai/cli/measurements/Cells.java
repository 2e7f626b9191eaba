package org.remblai.cli.measurements;

import java.util.ArrayList;
import java.util.LinkedHashMap;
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
final class Cells {
  private Cells() {}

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
        + " scored";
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
    List<String> marks = new ArrayList<>(marks(standing.partial(), standing.collisions()));
    if (standing.entry().outside() != null) {
      marks.add("made outside");
    }
    standing.remarks().forEach(remark -> marks.add(remark.kind() + " " + remark.id()));
    return String.join("; ", marks);
  }

  static List<String> marks(boolean partial, List<Collision> collisions) {
    List<String> marks = new ArrayList<>(partial ? List.of("partial") : List.of());
    collisions.stream()
        .collect(
            Collectors.groupingBy(
                Collision::entries,
                LinkedHashMap::new,
                Collectors.mapping(
                    one -> one.metric() + " " + one.shown(), Collectors.joining(", "))))
        .forEach(
            (others, figures) -> marks.add("collision with " + ids(others) + " (" + figures + ")"));
    return marks;
  }

  private static String version(@Nullable Integer version) {
    return version == null ? "unnumbered" : "v" + version;
  }
}
