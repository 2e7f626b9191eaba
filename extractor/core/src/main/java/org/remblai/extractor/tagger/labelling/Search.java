package org.remblai.extractor.tagger.labelling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Letters;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * Finds a value in noisy text: Sellers' approximate matching (1980), with weighted edits, ends that
 * fall between tokens, and one optional jump for a value in two spans. It costs the value's length
 * times the window's. Tokens that another value has claimed can only be jumped over.
 */
final class Search {
  /**
   * A cell packs its cost in hundredths above three offsets, so that a minimum carries its origin.
   */
  private static final int BITS = 14;

  private static final int WIDEST = (1 << BITS) - 1;
  private static final int LONGEST_VALUE = 4000;
  private static final long UNIT = 1L << (3 * BITS);
  private static final long NEVER = 900_000 * UNIT;
  private static final long JUMP = 150 * UNIT;
  private static final long JUMPED = 3 * UNIT;

  private final Tokens tokens;
  private final String letters;

  /** Where each token begins among the letters, and then where the last ends. */
  private final int[] starts;

  private final int[] tokenAt;
  private final BitSet claimed = new BitSet();

  Search(Tokens tokens) {
    this.tokens = tokens;
    String text = tokens.passage().text();
    StringBuilder plain = new StringBuilder();
    starts = new int[tokens.size() + 1];
    tokenAt = new int[text.length() + 1];
    for (int token = 0; token < tokens.size(); token++) {
      for (int i = tokens.from(token); i < tokens.to(token); i++) {
        tokenAt[plain.length()] = token;
        plain.append(Letters.foldInPlace(text.charAt(i)));
      }
      starts[token + 1] = plain.length();
    }
    tokenAt[plain.length()] = tokens.size();
    letters = plain.toString();
  }

  Tokens tokens() {
    return tokens;
  }

  String letters() {
    return letters;
  }

  BitSet claimed() {
    return claimed;
  }

  boolean isFree(Range run) {
    int next = claimed.nextSetBit(run.from());
    return next < 0 || next >= run.to();
  }

  /** How many letters come before a token. */
  int offset(int token) {
    return starts[token];
  }

  /** The token of a letter, or the nearest to an offset outside the text. */
  int token(int offset) {
    return tokenAt[Math.max(0, Math.min(letters.length(), offset))];
  }

  /** The cheapest match that ends at each token of a window, if it costs at most so many edits. */
  List<Match> matches(AlignedText value, Range window, double most) {
    List<Match> matches = new ArrayList<>();
    int end = starts[window.to()];
    for (int from = starts[window.from()];
        value.length() > 0 && value.length() <= LONGEST_VALUE;
        from += WIDEST / 2) {
      scan(value, from, Math.min(end, from + WIDEST), most, matches);
      if (from + WIDEST >= end) {
        break;
      }
    }
    return matches;
  }

  private void scan(AlignedText value, int from, int to, double most, List<Match> matches) {
    int length = value.length();
    long[] whole = never(length);
    long[] jumping = never(length);
    long[] resumed = never(length);
    long[] dropped = new long[length];
    Arrays.setAll(
        dropped, i -> (Character.isLetterOrDigit(value.letters.charAt(i)) ? 80 : 50) * UNIT);
    for (int at = from; at < to; at++) {
      long here = (long) at - from;
      boolean boundary = starts[tokenAt[at]] == at;
      for (int i = 0; i <= length; i++) {
        if (value.cuts[i] >= 0) {
          resumed[i] = boundary ? Math.min(resumed[i], jumping[i] + here) : resumed[i];
          jumping[i] =
              Math.min(jumping[i], boundary ? whole[value.cuts[i]] + JUMP + (here << BITS) : NEVER)
                  + JUMPED;
        }
      }
      whole[0] = boundary ? here << (2 * BITS) : whole[0];
      for (int i = 1; boundary && i <= length; i++) {
        whole[i] = Math.min(whole[i], whole[i - 1] + dropped[i - 1]);
        resumed[i] = Math.min(resumed[i], resumed[i - 1] + dropped[i - 1]);
      }
      if (claimed.get(tokenAt[at])) {
        Arrays.fill(whole, NEVER);
        Arrays.fill(resumed, NEVER);
        continue;
      }
      step(whole, value.letters, dropped, letters.charAt(at));
      step(resumed, value.letters, dropped, letters.charAt(at));
      long best = Math.min(whole[length], resumed[length]);
      if (starts[tokenAt[at + 1]] == at + 1 && cost(best) <= most) {
        match(best, from, at + 1).ifPresent(matches::add);
      }
    }
  }

  /** Moves a column of the table over one more letter of the page. */
  private static void step(long[] column, String value, long[] dropped, char printed) {
    boolean solid = Character.isLetterOrDigit(printed);
    // A stray number is more likely another value than noise.
    long added = (Character.isDigit(printed) ? 200 : solid ? 100 : 60) * UNIT;
    long diagonal = column[0];
    column[0] = Math.min(NEVER, diagonal + added);
    for (int i = 1; i < column.length; i++) {
      boolean wantsSolid = dropped[i - 1] > 50 * UNIT;
      long changed =
          value.charAt(i - 1) == printed ? 0 : (solid != wantsSolid ? 130 : solid ? 90 : 60) * UNIT;
      long best =
          Math.min(diagonal + changed, Math.min(column[i] + added, column[i - 1] + dropped[i - 1]));
      diagonal = column[i];
      column[i] = Math.min(NEVER, best);
    }
  }

  private Optional<Match> match(long cell, int from, int end) {
    int start = tokenAt[from + (int) (cell >> (2 * BITS) & WIDEST)];
    int pause = tokenAt[from + (int) (cell >> BITS & WIDEST)];
    int resume = (int) (cell & WIDEST);
    List<Range> runs =
        resume == 0
            ? List.of(new Range(start, tokenAt[end]))
            : List.of(new Range(start, pause), new Range(tokenAt[from + resume], tokenAt[end]));

    return runs.stream().allMatch(run -> run.length() > 0)
        ? Optional.of(new Match(runs, cost(cell)))
        : Optional.empty();
  }

  private static double cost(long cell) {
    return (cell >> (3 * BITS)) / 100.0;
  }

  private static long[] never(int length) {
    long[] column = new long[length + 1];
    Arrays.fill(column, NEVER);
    return column;
  }
}
