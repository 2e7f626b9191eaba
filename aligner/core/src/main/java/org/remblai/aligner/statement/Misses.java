package org.remblai.aligner.statement;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Owner;

/** Says why a statement was missed: the first of a fixed series of checks that holds. */
final class Misses {
  private static final Pattern ELLIPSIS =
      Pattern.compile("[\\p{L}\\p{N}].*?(?:…|\\.{3}|\\. \\. \\.).*?[\\p{L}\\p{N}]", Pattern.DOTALL);

  /** A part with fewer letters is no clause, unless the parts together reach the coverage. */
  private static final int CLAUSE_LETTERS = 20;

  private record Cause(Kind kind, Owner owner, List<Statement> candidates, String note) {}

  /**
   * Candidates that the prediction does not count among its statements.
   *
   * @param note what became of them
   */
  record SetAside(Kind kind, Overlaps overlaps, String note) {}

  private final Inclusion inclusion;
  private final Verbs verbs;
  private final Overlaps overlaps;
  private final PartialMatches fragments;
  private final List<SetAside> recorded;
  private final SetAside swept;

  /**
   * Prepares the checks for one document.
   *
   * @param recorded what the prediction itself lists as set aside
   * @param swept what the sweep finds in the document, where that is at hand
   */
  Misses(
      Inclusion inclusion,
      Verbs verbs,
      Overlaps overlaps,
      List<Statement> candidates,
      List<SetAside> recorded,
      SetAside swept) {
    this.inclusion = inclusion;
    this.verbs = verbs;
    this.overlaps = overlaps;
    this.fragments = new PartialMatches(candidates);
    this.recorded = recorded;
    this.swept = swept;
  }

  Finding blame(Statement truth) {
    Cause cause =
        recorded.stream()
            .flatMap(list -> setAside(list, truth).stream())
            .findFirst()
            .or(() -> held(truth))
            .or(() -> compiled(truth))
            .or(() -> inParts(truth))
            .or(() -> verbless(truth))
            .or(() -> setAside(swept, truth))
            .orElse(
                new Cause(Kind.UNKNOWN, Owner.UNKNOWN, List.of(), "no candidate holds any of it"));
    List<String> texts = Statement.texts(cause.candidates());
    return new Finding(
        cause.kind(),
        cause.owner(),
        List.of(truth.index()),
        cause.candidates().stream().map(Statement::index).toList(),
        null,
        new Evidence(
            Json.tree(truth.text()),
            texts.isEmpty() ? null : Json.tree(texts.size() == 1 ? texts.get(0) : texts),
            cause.note()));
  }

  private static Optional<Cause> setAside(SetAside list, Statement truth) {
    return list.overlaps().finding(truth).stream()
        .findFirst()
        .map(found -> new Cause(list.kind(), Owner.SYSTEM, List.of(), list.note()));
  }

  /** A candidate has the whole statement, and more than is tolerated. */
  private Optional<Cause> held(Statement truth) {
    return overlaps.holders(truth).stream()
        .min(
            Comparator.comparingInt((Overlaps.Holder holder) -> holder.after().length())
                .thenComparingInt(holder -> holder.before().length())
                .thenComparing(holder -> holder.candidate().text()))
        .map(holder -> held(truth, holder));
  }

  private Cause held(Statement truth, Overlaps.Holder holder) {
    List<Statement> candidate = List.of(holder.candidate());
    String before = holder.before().strip();
    String after = holder.after().strip();
    if (!after.isEmpty()) {
      return closes(truth.text()) && Character.isUpperCase(after.codePointAt(0))
          ? new Cause(
              Kind.UNKNOWN, Owner.UNKNOWN, candidate, "the candidate runs on into another sentence")
          : new Cause(
              Kind.NON_UNIT_REFERENCE,
              Owner.TRUTH,
              candidate,
              truth.text().endsWith(":")
                  ? "the truth stops at the colon, before the enumeration that belongs to its verb"
                  : "the truth stops before its sentence does");
    }
    String refusal = inclusion.refusal(before);
    if (refusal == null || startsInMidSentence(truth, before)) {
      return new Cause(
          Kind.NON_UNIT_REFERENCE,
          Owner.TRUTH,
          candidate,
          "the truth starts after its sentence does");
    }
    return closes(before) && !verbs.in(before).isEmpty()
        ? new Cause(
            Kind.UNKNOWN, Owner.UNKNOWN, candidate, "the candidate starts with another statement")
        : new Cause(
            Kind.GLUED_HEADER,
            Owner.INSTRUMENT,
            candidate,
            "it was found, after a heading that " + refusal);
  }

  /** As after a comma or an abbreviation, where what comes before is no numbered heading. */
  private static boolean startsInMidSentence(Statement truth, String before) {
    int first = truth.text().codePointAt(0);
    return (Character.isLowerCase(first) || Character.isDigit(first))
        && Character.isLetter(before.codePointAt(0))
        && ",;.".indexOf(before.charAt(before.length() - 1)) >= 0;
  }

  private static boolean closes(String text) {
    return !text.isEmpty() && ".!?".indexOf(text.charAt(text.length() - 1)) >= 0;
  }

  /** The truth is the copy of no single passage. */
  private Optional<Cause> compiled(Statement truth) {
    if (ELLIPSIS
        .matcher(truth.text())
        .region(firstLetter(truth.text()), truth.text().length())
        .lookingAt()) {
      return Optional.of(
          new Cause(
              Kind.NON_UNIT_REFERENCE,
              Owner.TRUTH,
              candidates(fragments.of(truth)),
              "it joins passages with an ellipsis"));
    }
    return Optional.of(fragments.alternatives(truth))
        .filter(alternatives -> !alternatives.isEmpty())
        .map(
            alternatives ->
                new Cause(
                    Kind.NON_UNIT_REFERENCE,
                    Owner.TRUTH,
                    alternatives,
                    "it writes several alternatives as one"));
  }

  private static int firstLetter(String text) {
    return IntStream.range(0, text.length())
        .filter(i -> Character.isLetterOrDigit(text.charAt(i)))
        .findFirst()
        .orElse(0);
  }

  private Optional<Cause> inParts(Statement truth) {
    List<PartialMatches.Part> parts = fragments.of(truth);
    int letters = PartialMatches.letters(truth).length();
    boolean together =
        inclusion.covers(parts.stream().mapToInt(PartialMatches.Part::letters).sum(), letters);
    List<PartialMatches.Part> clauses =
        parts.stream().filter(part -> together || part.letters() >= CLAUSE_LETTERS).toList();
    if (clauses.size() > 1) {
      boolean apart =
          IntStream.range(1, clauses.size())
              .anyMatch(i -> clauses.get(i - 1).farFrom(clauses.get(i)));
      return Optional.of(
          apart
              ? new Cause(
                  Kind.NON_UNIT_REFERENCE,
                  Owner.TRUTH,
                  candidates(clauses),
                  "it joins passages that stand apart in the document")
              : new Cause(
                  Kind.TWO_CLAUSES,
                  Owner.INSTRUMENT,
                  candidates(clauses),
                  "each clause was found, and none covers " + inclusion.coverage() + " of it"));
    }
    return parts.stream()
        .max(Comparator.comparingInt(PartialMatches.Part::letters))
        .map(
            part -> {
              List<Statement> candidate = List.of(part.candidate());
              if (together && inclusion.covers(part.candidate().characters(), truth.characters())) {
                return new Cause(
                    Kind.FORM,
                    Owner.INSTRUMENT,
                    candidate,
                    "it was found, but for case, punctuation or spacing");
              }
              String cut =
                  part.from() == 0
                      ? "stops too early"
                      : part.to() == letters ? "starts too late" : "is cut at both ends";
              return new Cause(
                  Kind.TRUNCATED_BOUNDARY, Owner.SYSTEM, candidate, "the candidate " + cut);
            });
  }

  private Optional<Cause> verbless(Statement truth) {
    return verbs.in(truth.text()).isEmpty()
        ? Optional.of(
            new Cause(Kind.NO_LISTED_VERB, Owner.DESIGN, List.of(), "it has no verb of the list"))
        : Optional.empty();
  }

  private static List<Statement> candidates(List<PartialMatches.Part> parts) {
    return parts.stream().map(PartialMatches.Part::candidate).toList();
  }
}
