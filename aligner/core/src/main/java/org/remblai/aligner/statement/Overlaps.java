package org.remblai.aligner.statement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which candidates lie inside each true statement, and which hold it. */
final class Overlaps {
  /** A candidate that holds a statement, with what it has before and after it. */
  record Holder(Statement candidate, String before, String after) {
    /** Whether the statement ends the candidate, and begins where a word does. */
    boolean onlyPrefixed() {
      return after.isEmpty()
          && (before.isEmpty()
              || !Character.isLetterOrDigit(before.codePointBefore(before.length())));
    }
  }

  private final Inclusion inclusion;
  private final List<Statement> candidates;
  private final Phrases phrases;
  private final Map<Integer, List<Holder>> holders = new HashMap<>();

  Overlaps(Inclusion inclusion, List<Statement> truth, List<Statement> candidates) {
    this.inclusion = inclusion;
    this.candidates = candidates;
    phrases = new Phrases(Statement.texts(candidates));
    Phrases wanted = new Phrases(Statement.texts(truth));
    for (Statement candidate : candidates) {
      String text = candidate.text();
      for (Phrases.Occurrence found : wanted.in(text)) {
        Statement held = truth.get(found.phrase());
        int from = text.endsWith(held.text()) ? text.length() - held.text().length() : found.from();
        holders
            .computeIfAbsent(held.index(), index -> new ArrayList<>())
            .add(
                new Holder(
                    candidate,
                    text.substring(0, from),
                    text.substring(from + held.text().length())));
      }
    }
  }

  /** The candidates that find a statement, in the order of their list. */
  List<Statement> finding(Statement truth) {
    Stream<Statement> headed =
        holders(truth).stream()
            .filter(holder -> holder.onlyPrefixed() && inclusion.refusal(holder.before()) == null)
            .map(Holder::candidate);
    Stream<Statement> inside =
        phrases.in(truth.text()).stream()
            .map(found -> candidates.get(found.phrase()))
            .filter(
                part ->
                    part.characters() < truth.characters()
                        && inclusion.covers(part.characters(), truth.characters()));
    return Stream.concat(headed, inside).sorted(Comparator.comparingInt(Statement::index)).toList();
  }

  List<Holder> holders(Statement truth) {
    return holders.getOrDefault(truth.index(), List.of());
  }
}
