package org.remblai.extractor.tagger.feature;

import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.Arrays;
import org.remblai.extractor.tagger.token.Tokens;

/** What each token, piece and line of a page looks like, as hashes from which features are made. */
final class TokenTraits {
  static final int MARGIN = 4;
  private static final String SEPARATORS = ",;:—–()[]";
  private static final int NEARBY_LINES = 5;

  /** These are indexed by token plus {@link #MARGIN}, so that a window may hang over either end. */
  final long[] word;

  final long[] shape;
  final long[] prefix;
  final long[] suffix;

  /** What parts a token from the one before: 1 nothing, 2 a space, 3 a line break. */
  final long[] gap;

  /** The shape of all that stands between two spaces, such as 9/9/9. */
  final long[] cluster;

  /** The nearest token on each side that is a word or a number. */
  final int[] before;

  final int[] after;

  /** Where the piece between separators begins, and where the next does. */
  final int[] piece;

  final int[] nextPiece;
  final boolean[] letters;
  final boolean[] digits;
  final boolean[] bracketed;

  private final Tokens tokens;
  private final String text;

  TokenTraits(Tokens tokens) {
    this.tokens = tokens;
    text = tokens.passage().text();
    int length = tokens.size() + 2 * MARGIN;
    word = new long[length];
    shape = new long[length];
    prefix = new long[length];
    suffix = new long[length];
    gap = new long[length];
    cluster = new long[length];
    before = new int[length];
    after = new int[length];
    piece = new int[length];
    nextPiece = new int[length];
    letters = new boolean[length];
    digits = new boolean[length];
    bracketed = new boolean[length];
    for (int token = 0; token < tokens.size(); token++) {
      describe(token);
    }
    linkForwards();
    linkBackwards();
  }

  /** The first word or number of a line. */
  int head(int line) {
    return after[tokens.first(line) + MARGIN - 1];
  }

  /** How many lines nearby begin with the same two letters, as they do in a sorted list. */
  int kin(int line) {
    int kin = 0;
    for (int other = Math.max(0, line - NEARBY_LINES);
        other <= Math.min(tokens.lines() - 1, line + NEARBY_LINES);
        other++) {
      kin += other != line && initials(other) == initials(line) ? 1 : 0;
    }
    return Math.min(kin, 3);
  }

  private long initials(int line) {
    int token = head(line) - MARGIN;
    return token >= tokens.size()
        ? 0
        : plain(tokens.from(token), Math.min(tokens.to(token), tokens.from(token) + 2));
  }

  private void describe(int token) {
    int at = token + MARGIN;
    int from = tokens.from(token);
    int to = tokens.to(token);
    int first = text.codePointAt(from);
    letters[at] = Character.isLetter(first);
    digits[at] = Character.isDigit(first);
    word[at] = plain(from, to);
    prefix[at] = plain(from, Math.min(to, from + 3));
    suffix[at] = plain(Math.max(from, to - 3), to);
    gap[at] =
        token == 0 || tokens.line(token) != tokens.line(token - 1)
            ? 3
            : tokens.to(token - 1) < from ? 2 : 1;
    if (letters[at]) {
      int capitals =
          (Character.isUpperCase(first) ? 1 : 0)
              + (Character.isUpperCase(text.charAt(to - 1)) ? 2 : 0);
      shape[at] = -1L - capitals - 4L * (to - from <= 2 ? to - from : 3);
    } else {
      shape[at] = digits[at] ? -20 - Math.min(to - from, 6) : first;
    }
  }

  private void linkForwards() {
    int depth = 0;
    boolean parted = true;
    for (int at = MARGIN; at < MARGIN + tokens.size(); at++) {
      before[at] = isSolid(at - 1) ? at - 1 : before[at - 1];
      piece[at] = parted && isSolid(at) ? at : piece[at - 1];
      parted = isSeparator(at) || (parted && !isSolid(at));
      depth =
          shape[at] == '(' || shape[at] == '['
              ? 12
              : shape[at] == ')' || shape[at] == ']' ? 0 : depth - 1;
      bracketed[at] = depth > 0;
      long kind = letters[at] ? 'a' : digits[at] ? '9' : shape[at];
      cluster[at] = mix(gap[at] == 1 ? cluster[at - 1] : 0, kind);
    }
  }

  private void linkBackwards() {
    int end = MARGIN + tokens.size();
    Arrays.fill(after, end - 1, after.length, end);
    Arrays.fill(nextPiece, end - 1, nextPiece.length, end);
    for (int at = end - 2; at >= 0; at--) {
      after[at] = isSolid(at + 1) ? at + 1 : after[at + 1];
      nextPiece[at] = piece[at + 1] == at + 1 ? at + 1 : nextPiece[at + 1];
      cluster[at] = gap[at + 1] == 1 ? cluster[at + 1] : cluster[at];
    }
  }

  private boolean isSolid(int at) {
    return letters[at] || digits[at];
  }

  private boolean isSeparator(int at) {
    return shape[at] > 0 && SEPARATORS.indexOf((int) shape[at]) >= 0;
  }

  private long plain(int from, int to) {
    long hash = 1;
    for (int i = from; i < to; i++) {
      hash = hash * 0x100000001B3L + Tokens.plain(text.charAt(i));
    }
    return hash;
  }
}
