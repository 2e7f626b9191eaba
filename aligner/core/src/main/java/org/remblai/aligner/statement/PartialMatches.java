package org.remblai.aligner.statement;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the candidates that hold a part of a missed statement. Only letters and digits count here,
 * as a part may have gained a capital or a full stop where it was cut.
 */
final class PartialMatches {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  /** A shorter candidate, such as "It MUST", lies inside a statement by chance. */
  private static final int FEWEST_LETTERS = 8;

  /** How many letters more than the statement has between two parts show that they stand apart. */
  private static final int APART = 200;

  /** The share of a statement's words that its alternatives must hold between them. */
  private static final double NEARLY_ALL = 0.8;

  /**
   * A stretch of a statement, in letters and digits.
   *
   * @param candidates all that say just this
   */
  record Part(int from, int to, List<Statement> candidates) {
    int letters() {
      return to - from;
    }

    Statement candidate() {
      return candidates.get(0);
    }

    /** Whether the candidates' offsets, if they have any, put the next part elsewhere. */
    boolean farFrom(Part next) {
      for (Statement ours : candidates) {
        for (Statement theirs : next.candidates) {
          JsonNode end = ours.source().path("end");
          JsonNode start = theirs.source().path("start");
          if (!end.isNumber()
              || !start.isNumber()
              || Math.abs(start.asLong() - end.asLong()) <= APART + 2L * (next.from - to)) {
            return false;
          }
        }
      }
      return true;
    }
  }

  private final List<Statement> candidates;
  private final Phrases phrases;
  private final Map<List<String>, List<Statement>> byOpening = new HashMap<>();

  PartialMatches(List<Statement> candidates) {
    this.candidates = candidates;
    phrases = new Phrases(candidates.stream().map(PartialMatches::letters).toList());
    candidates.forEach(
        candidate ->
            byOpening
                .computeIfAbsent(opening(candidate), words -> new ArrayList<>())
                .add(candidate));
  }

  static String letters(Statement statement) {
    return String.join("", words(statement).toList());
  }

  /** The parts that candidates hold, from left to right. Of two that overlap, the longer stays. */
  List<Part> of(Statement truth) {
    Map<List<Integer>, Part> byPlace = new LinkedHashMap<>();
    for (Phrases.Occurrence found : phrases.in(letters(truth))) {
      byPlace
          .computeIfAbsent(
              List.of(found.from(), found.to()),
              place -> new Part(found.from(), found.to(), new ArrayList<>()))
          .candidates()
          .add(candidates.get(found.phrase()));
    }
    List<Part> parts = new ArrayList<>();
    byPlace.values().stream()
        .filter(part -> part.letters() >= FEWEST_LETTERS)
        .sorted(Comparator.comparingInt(part -> -part.letters()))
        .forEach(
            part -> {
              if (parts.stream()
                  .allMatch(other -> other.to() <= part.from() || part.to() <= other.from())) {
                parts.add(part);
              }
            });
    parts.sort(Comparator.comparingInt(Part::from));
    return parts;
  }

  /**
   * The candidates that a statement such as "It MUST log the date / the host" writes as one: each
   * opens as it does, and takes its other words from it, in order. None if they do not make it up.
   */
  List<Statement> alternatives(Statement truth) {
    List<String> words = words(truth).toList();
    BitSet held = new BitSet();
    List<Statement> alternatives = new ArrayList<>();
    int longest = 0;
    for (Statement candidate : byOpening.getOrDefault(opening(truth), List.of())) {
      BitSet taken = subsequence(candidate, words);
      if (!taken.isEmpty()) {
        alternatives.add(candidate);
        held.or(taken);
        longest = Math.max(longest, taken.cardinality());
      }
    }
    return held.cardinality() > longest && held.cardinality() >= NEARLY_ALL * words.size()
        ? alternatives
        : List.of();
  }

  /** Where a candidate's words stand among these; nowhere unless they all do, in order. */
  private static BitSet subsequence(Statement candidate, List<String> words) {
    BitSet taken = new BitSet();
    for (Iterator<String> own = words(candidate).iterator(); own.hasNext(); ) {
      int skipped = words.subList(taken.length(), words.size()).indexOf(own.next());
      if (skipped < 0) {
        return new BitSet();
      }
      taken.set(taken.length() + skipped);
    }
    return taken;
  }

  private static List<String> opening(Statement statement) {
    return words(statement).limit(3).toList();
  }

  private static Stream<String> words(Statement statement) {
    return WORD.matcher(statement.text())
        .results()
        .map(word -> word.group().toLowerCase(Locale.ROOT));
  }
}
