package org.remblai.aligner.voting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Lines several texts up word by word, each against the first by edit distance, as ROVER does for
 * the outputs of speech recognisers. A mark, or a character of a script without spaces, is a word.
 */
final class AlignedWords {
  /** Shorter texts are names and codes, which a mixture would only damage. */
  private static final int FEWEST = 3;

  /** The table of an alignment grows with the square of this. */
  private static final int MOST = 1000;

  private static final int GAP = 2;

  /** {@code written} has the space before it, and {@code bare} is without space or case. */
  private record Token(String written, String bare) {}

  private AlignedWords() {}

  /**
   * For each text, what it has before the first one's first word, in place of that word, before the
   * next, and so on. A text that is empty or too long has no pieces. There is nothing at all when
   * the first text is too short, or stands alone.
   */
  static List<List<String>> of(List<String> texts) {
    List<List<Token>> all = texts.stream().map(AlignedWords::tokens).toList();
    List<List<Token>> usable = all.stream().filter(tokens -> !tokens.isEmpty()).toList();
    if (usable.size() < 2 || words(usable.get(0)) < FEWEST) {
      return List.of();
    }
    return all.stream()
        .map(tokens -> tokens.isEmpty() ? List.<String>of() : align(usable.get(0), tokens))
        .toList();
  }

  private static long words(List<Token> tokens) {
    return tokens.stream().filter(t -> Character.isLetterOrDigit(t.bare().codePointAt(0))).count();
  }

  private static List<Token> tokens(String original) {
    // The first word is given a space, so that it equals the same word further on in another text.
    String text = " " + original;
    List<Token> tokens = new ArrayList<>();
    for (int from = 0, start = 0; start < text.length(); ) {
      int first = text.codePointAt(start);
      int end = start + Character.charCount(first);
      if (!Character.isWhitespace(first)) {
        while (joins(first) && end < text.length() && joins(text.codePointAt(end))) {
          end += Character.charCount(text.codePointAt(end));
        }
        String bare = text.substring(start, end).toLowerCase(Locale.ROOT);
        tokens.add(new Token(text.substring(from, end), bare));
        from = end;
      }
      start = end;
    }
    return tokens.size() > MOST ? List.of() : tokens;
  }

  private static boolean joins(int character) {
    return (Character.isLetterOrDigit(character) && !Character.isIdeographic(character))
        || Character.getType(character) == Character.NON_SPACING_MARK
        || Character.getType(character) == Character.COMBINING_SPACING_MARK;
  }

  private static List<String> align(List<Token> pivot, List<Token> text) {
    int[][] cost = new int[pivot.size() + 1][text.size() + 1];
    for (int i = pivot.size(); i >= 0; i--) {
      for (int j = text.size(); j >= 0; j--) {
        cost[i][j] =
            i == pivot.size() || j == text.size()
                ? GAP * (pivot.size() - i + text.size() - j)
                : Math.min(
                    cost[i + 1][j + 1] + change(pivot.get(i), text.get(j)),
                    GAP + Math.min(cost[i + 1][j], cost[i][j + 1]));
      }
    }
    String[] pieces = new String[2 * pivot.size() + 1];
    Arrays.fill(pieces, "");
    for (int i = 0, j = 0; j < text.size(); ) {
      if (i < pivot.size()
          && cost[i][j] == cost[i + 1][j + 1] + change(pivot.get(i), text.get(j))) {
        pieces[2 * i++ + 1] = text.get(j++).written();
      } else if (i < pivot.size() && cost[i][j] == GAP + cost[i + 1][j]) {
        i++;
      } else {
        pieces[2 * i] += text.get(j++).written();
      }
    }
    return Arrays.asList(pieces);
  }

  /** A word that begins or ends as the other does is more likely a misreading of it. */
  private static int change(Token one, Token other) {
    String a = one.bare();
    String b = other.bare();
    if (a.equals(b)) {
      return 0;
    }
    boolean akin =
        a.charAt(0) == b.charAt(0) || a.charAt(a.length() - 1) == b.charAt(b.length() - 1);
    return akin ? GAP : GAP + 1;
  }
}
