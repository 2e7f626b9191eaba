package org.remblai.register.ledger;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Part;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Rates;
import org.remblai.register.tally.Tally;

/** Measurements of one system on several collections, which may be summed into one. */
public final class Pool {
  private final List<LedgerEntry> parts;

  /** Refuses measurements whose sum would have no one scope. */
  public Pool(List<Standing> measurements) {
    parts =
        measurements.stream()
            .map(Standing::entry)
            .sorted(Comparator.comparing(Pool::collection))
            .toList();
    if (parts.size() < 2) {
      throw new BadInputException(
          "a pool needs two measurements or more; give one for each collection");
    }
    measurements.forEach(Pool::checkAlone);
    for (int i = 1; i < parts.size(); i++) {
      checkTogether(parts.get(i - 1), parts.get(i));
    }
  }

  public List<LedgerEntry.Source> sources() {
    return parts.stream().flatMap(part -> part.sources().stream()).toList();
  }

  /** The pooled measurement, given the tally of every page of its {@link #sources}. */
  public NewMeasurement draft(Tally pages, Rates rates) {
    Scope first = parts.get(0).scope();
    Scope.MeasuredSystem system = first.system();
    Scope scope =
        new Scope(
            first.task(),
            new Scope.Corpus(
                parts.stream().map(Pool::collection).collect(Collectors.joining(" + ")),
                digest(part -> part.corpus().digest()),
                parts.stream()
                    .map(part -> part.scope().corpus().pages())
                    .reduce(PageCounts::plus)
                    .orElseThrow(),
                parts.stream()
                    .map(
                        part ->
                            new Scope.Member(
                                collection(part),
                                part.id(),
                                requireNonNull(part.scope().truth()).version()))
                    .toList(),
                parts.stream().flatMap(part -> part.scope().corpus().ocr().stream()).toList()),
            new Scope.Truth(null, digest(part -> requireNonNull(part.truth()).digest()), null)
                .counting(pages.figures()),
            first.instrument(),
            new Scope.MeasuredSystem(
                system.name(),
                system.imported() == null ? null : imports(),
                system.method(),
                system.models()),
            parts.stream().anyMatch(part -> part.scope().purpose() == Purpose.DIAGNOSTIC)
                ? Purpose.DIAGNOSTIC
                : Purpose.PRODUCTION,
            first.grounding());
    return new NewMeasurement(
        null, null, sources(), null, scope, pages.figures(), pages.cost(rates));
  }

  private SetDigest digest(Function<Scope, SetDigest> of) {
    return parts.stream()
        .map(part -> SetDigest.of(collection(part), of.apply(part.scope()).toString()))
        .reduce(SetDigest.EMPTY, SetDigest::plus);
  }

  private SetDigest imports() {
    return parts.stream()
        .map(part -> requireNonNull(part.scope().system().imported()))
        .distinct()
        .reduce(SetDigest.EMPTY, SetDigest::plus);
  }

  private static void checkAlone(Standing standing) {
    LedgerEntry entry = standing.entry();
    String fault = null;
    if (entry.run() == null) {
      fault =
          entry.outside() == null
              ? "is itself pooled; name its parts"
              : "was made outside, so its pages are not here; send them through `remblai run`";
    } else if (standing.status() == Status.CORRECTED) {
      fault = "was withdrawn by a correction; name another";
    } else if (entry.scope().truth() == null) {
      fault = "has no truth; give its collection some first";
    }
    if (fault != null) {
      throw new BadInputException("measurement " + entry.id() + " " + fault);
    }
  }

  private static void checkTogether(LedgerEntry a, LedgerEntry b) {
    String both = "measurements " + a.id() + " and " + b.id();
    if (collection(a).equals(collection(b))) {
      throw new BadInputException(
          both + " are both of \"" + collection(a) + "\", whose pages would count twice; keep one");
    }
    // Each collection may have an import of its own.
    boolean imports =
        a.scope().system().imported() != null && b.scope().system().imported() != null;
    List<String> apart =
        Divergence.between(a.scope(), b.scope()).stream()
            .filter(one -> Set.of(Part.TASK, Part.INSTRUMENT, Part.SYSTEM).contains(one.part()))
            .filter(one -> !(imports && one.key().equals("system.import")))
            .map(Divergence::words)
            .toList();
    if (!apart.isEmpty()) {
      throw new BadInputException(
          both
              + " differ in "
              + String.join(", ", apart)
              + "; pool only what one system gave under one task and instrument");
    }
  }

  private static String collection(LedgerEntry entry) {
    return entry.scope().corpus().collection();
  }
}
