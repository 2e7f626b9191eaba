package org.remblai.register.rank;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.Status;

/**
 * The measurements of a collection that can be ranked with one of them: the latest result of each
 * system on the same truth, under the same instrument.
 *
 * @param notes what differs among them, and which systems are left out
 */
public record Rivals(List<LedgerEntry> entries, List<String> notes) {
  /**
   * Chooses among all the measurements of a collection, oldest first.
   *
   * @param like null for the newest result that has truth
   */
  public static Rivals among(List<Standing> all, @Nullable LedgerEntry like) {
    List<LedgerEntry> results =
        all.stream()
            .filter(
                standing ->
                    standing.status() != Status.DIAGNOSTIC && standing.status() != Status.CORRECTED)
            .map(Standing::entry)
            .filter(entry -> entry.scope().truth() != null)
            .toList();
    Scope model =
        Optional.ofNullable(like)
            .or(
                () ->
                    results.stream()
                        .filter(entry -> entry.run() != null)
                        .reduce((older, newer) -> newer))
            .orElseThrow(Rivals::noResult)
            .scope();
    Map<List<String>, LedgerEntry> latest = new LinkedHashMap<>();
    Map<String, String> leftOut = new TreeMap<>();
    for (LedgerEntry entry : results) {
      String objection = objection(entry, model);
      if (objection == null) {
        latest.put(List.of(entry.scope().task(), entry.scope().system().name()), entry);
      } else {
        leftOut.put(entry.scope().system().name(), objection);
      }
    }
    if (latest.isEmpty()) {
      throw noResult();
    }
    List<String> notes = new ArrayList<>();
    long fewest =
        latest.values().stream()
            .mapToLong(entry -> entry.scope().corpus().pages().truthOutside())
            .min()
            .orElseThrow();
    for (LedgerEntry entry : latest.values()) {
      leftOut.remove(entry.scope().system().name());
      long lacking = entry.scope().corpus().pages().truthOutside() - fewest;
      if (lacking > 0) {
        notes.add(
            "%s: its run lacks %d of the pages with truth that others have."
                .formatted(entry.scope().system().name(), lacking));
      }
    }
    Set<Long> ranked = latest.values().stream().map(LedgerEntry::id).collect(Collectors.toSet());
    all.stream()
        .filter(
            standing ->
                ranked.contains(standing.entry().id()) && standing.status() != Status.CURRENT)
        .forEach(
            standing ->
                notes.add(
                    "%s: its status is %s, as %s."
                        .formatted(
                            standing.entry().scope().system().name(),
                            standing.status(),
                            standing.meaning())));
    leftOut.forEach((system, why) -> notes.add(system + " is left out, as " + why + "."));
    return new Rivals(List.copyOf(latest.values()), notes);
  }

  private static @Nullable String objection(LedgerEntry entry, Scope model) {
    if (entry.run() == null) {
      return "another tool measured it, and its pages are not here";
    }
    if (!Scope.Truth.same(entry.scope().truth(), model.truth())) {
      return "it was measured against another truth";
    }
    return Objects.equals(entry.scope().instrument(), model.instrument())
        ? null
        : "it was measured under another instrument";
  }

  private static BadInputException noResult() {
    return new BadInputException(
        "no system has a result to rank there; run some on a collection that has truth");
  }
}
