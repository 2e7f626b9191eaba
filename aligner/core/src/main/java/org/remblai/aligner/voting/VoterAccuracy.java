package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the truth of some pages says of a panel. It holds counts, so pages add up exactly.
 *
 * @param voters by voter and field: values right, of those that it gave or missed
 * @param patterns by field and {@link EndingPattern}: true values that some voter found, of all
 *     votes
 */
public record VoterAccuracy(
    Map<String, Map<String, Hits>> voters, Map<String, Map<String, Hits>> patterns) {
  static final VoterAccuracy NONE = new VoterAccuracy(Map.of(), Map.of());

  /** So many right, of so many. */
  public record Hits(long right, long of) {
    static final Hits NONE = new Hits(0, 0);

    /** Null when there were none. */
    public @Nullable Double share() {
      return of == 0 ? null : Reliability.rounded((double) right / of);
    }

    Hits plus(Hits more) {
      return new Hits(right + more.right, of + more.of);
    }

    Hits minus(Hits less) {
      return new Hits(right - less.right, of - less.of);
    }
  }

  /** That of one page, from the marks of each voter. */
  static VoterAccuracy of(Map<String, List<Correctness.Marked>> marks) {
    VoterAccuracy page = new VoterAccuracy(new HashMap<>(), new HashMap<>());
    Set<String> found = new HashSet<>();
    marks.forEach(
        (voter, its) -> {
          for (Correctness.Marked mark : its) {
            add(page.voters, voter, mark.field(), new Hits(mark.right() ? 1 : 0, 1));
            if (mark.pointer() != null) {
              boolean first = mark.right() && found.add(requireNonNull(mark.truePointer()));
              add(page.patterns, mark.field(), mark.pattern(), new Hits(first ? 1 : 0, 1));
            }
          }
        });
    return page;
  }

  static VoterAccuracy sum(List<VoterAccuracy> pages) {
    VoterAccuracy sum = new VoterAccuracy(new HashMap<>(), new HashMap<>());
    for (VoterAccuracy page : pages) {
      page.voters.forEach((voter, by) -> by.forEach((k, hits) -> add(sum.voters, voter, k, hits)));
      page.patterns.forEach(
          (field, by) -> by.forEach((k, hits) -> add(sum.patterns, field, k, hits)));
    }
    return sum;
  }

  Hits voter(String voter, String field) {
    return voters.getOrDefault(voter, Map.of()).getOrDefault(field, Hits.NONE);
  }

  /** Over all fields. */
  public Hits voter(String voter) {
    Hits all = Hits.NONE;
    for (Hits hits : voters.getOrDefault(voter, Map.of()).values()) {
      all = all.plus(hits);
    }
    return all;
  }

  Hits pattern(String field, String pattern) {
    return patterns.getOrDefault(field, Map.of()).getOrDefault(pattern, Hits.NONE);
  }

  private static void add(Map<String, Map<String, Hits>> to, String row, String column, Hits hits) {
    to.computeIfAbsent(row, unseen -> new HashMap<>()).merge(column, hits, Hits::plus);
  }
}
