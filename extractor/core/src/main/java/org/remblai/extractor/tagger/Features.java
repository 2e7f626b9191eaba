package org.remblai.extractor.tagger;

import static org.remblai.extractor.tagger.TokenTraits.MARGIN;
import static org.remblai.extractor.tagger.TokenTraits.coarse;
import static org.remblai.extractor.tagger.TokenTraits.mix;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanLine;
import org.remblai.extractor.tagger.crf.TokenFeatures;

/**
 * The evidence about each token, as 64-bit hashes. None of it knows a language or a kind of
 * document. A model file holds these hashes, so any change here needs a new format version.
 */
public final class Features implements TokenFeatures {
  /** No token has more features. */
  private static final int MOST = 96;

  private static final int LABEL_WORDS = 6;
  private static final int OUTLINED = 40;

  private final Tokens tokens;
  private final TokenTraits traits;
  private final @Nullable Amounts amounts;
  private final long[] keys = new long[MOST];
  private int count;
  private int template;

  /**
   * What is read once a page is found by its place and its label, which a list's entries are not.
   */
  public Features(Tokens tokens, TaggedFields slots) {
    this.tokens = tokens;
    traits = new TokenTraits(tokens);
    amounts = slots.listed(0) ? null : new Amounts(tokens);
  }

  @Override
  public int of(int token) {
    count = 0;
    int at = token + MARGIN;
    window(at);
    pieces(at);
    line(at, tokens.line(token));
    if (amounts != null) {
      place(at, tokens.line(token), amounts.standing(token));
    }
    return count;
  }

  @Override
  public long key(int index) {
    return keys[index];
  }

  private void window(int at) {
    long[] word = traits.word;
    long[] shape = traits.shape;
    template = 0;
    add(word[at]);
    add(traits.prefix[at]);
    add(traits.suffix[at]);
    add(look(at));
    add(mix(word[at], look(at)));
    add(word[at - 1]);
    add(word[at + 1]);
    add(word[at - 2]);
    add(word[at + 2]);
    add(mix(word[at - 1], word[at]));
    add(mix(word[at], word[at + 1]));
    add(mix(look(at - 1), look(at)));
    add(mix(shape[at], look(at + 1)));
    add(mix(mix(shape[at - 2], look(at - 1)), look(at)));
    add(mix(mix(shape[at - 1], look(at)), look(at + 1)));
    add(mix(mix(shape[at], look(at + 1)), look(at + 2)));
    add(mix(mix(shape[at + 1], look(at + 2)), look(at + 3)));
    add(mix(mix(shape[at - 3], shape[at - 2]), shape[at - 1]));
    add(mix(traits.cluster[at], traits.gap[at]));
    add(mix(traits.bracketed[at] ? 1 : 0, kind(at)));
  }

  private void pieces(int at) {
    int before = traits.before[at];
    int after = traits.after[at];
    int piece = traits.piece[at];
    int next = traits.nextPiece[at];
    long kind = mix(kind(at), piece == at ? 1 : 0);
    template = 100;
    add(mix(traits.word[before], kind(at)));
    add(mix(traits.word[after], kind(at)));
    add(mix(traits.suffix[before], kind(at)));
    add(mix(traits.suffix[after], kind(at)));
    add(traits.word[piece]);
    add(mix(traits.word[next], kind(at)));
    add(mix(mix(look(piece), look(next)), kind));
    add(mix(mix(kind(next), kind(traits.nextPiece[next])), kind));
    add(mix(mix(coarse(next - at), kind(next)), kind));
  }

  private void line(int at, int line) {
    int first = tokens.first(line) + MARGIN;
    int last = tokens.first(line + 1) + MARGIN - 1;
    int head = traits.head(line);
    long ending = mix(kind(last - 1), traits.shape[last]);
    long above = mix(kind(first - 2), traits.shape[first - 1]);
    template = 200;
    add(mix(coarse(at - first), kind(at)));
    add(mix(coarse(last - at), ending));
    add(mix(coarse(last - first), kind(head)));
    if (at == head || at == first) {
      CleanLine layout = tokens.row(line).layout();
      add(mix(traits.kin(line), kind(at)));
      add(mix(above, kind(at)));
      add(mix(mix(above, ending), kind(at)));
      add(mix(line == 0 ? -1 : coarse(tokens.row(line - 1).range().length()), kind(at)));
      add(mix(indentation(line), layout.opensBlock() ? 1 : 0));
      add(mix(traits.word[traits.before[at]], traits.shape[first - 1]));
    }
  }

  private void place(int at, int line, long standing) {
    long kind = traits.cluster[at];
    template = 300;
    add(coarse(line));
    add(mix(10L * line / tokens.lines(), kind));
    add(traits.word[traits.head(line)]);
    add(traits.word[traits.before[tokens.first(line + 1) + MARGIN - 1]]);
    add(traits.word[tokens.first(line + 1) + MARGIN - 1]);
    add(line == 0 ? 0 : traits.word[traits.head(line - 1)]);
    add(line + 1 == tokens.lines() ? 0 : traits.word[traits.head(line + 1)]);
    surroundings(at, line);
    if (standing != 0) {
      add(standing & 0xFF);
      add(standing >> 8 & 0xFF);
      add(standing >> 16);
      add(standing);
      label(at);
    }
  }

  /**
   * A value of the page often fills its lines, so each token sees the whole of its own, and its
   * neighbours.
   */
  private void surroundings(int at, int line) {
    int first = tokens.first(line) + MARGIN;
    int end = tokens.first(line + 1) + MARGIN;
    int edge = (at == first ? 1 : 0) + (at == end - 1 ? 2 : 0);
    add(mix(outline(line), edge));
    add(mix(outline(line - 1), edge));
    add(mix(outline(line + 1), edge));
    add(mix(traits.word[traits.before[first]], edge));
    add(mix(traits.word[traits.before[end]], edge));
    add(mix(traits.word[traits.head(line)], edge));
    add(mix(kind(first - 1), edge));
    add(mix(coarse(line), edge));
    int start = count;
    for (int word = first; word < end && count < start + LABEL_WORDS; word++) {
      if (traits.letters[word]) {
        addOnce(start, mix(420, traits.word[word]));
      }
    }
  }

  /** The length of a line's longest number, and whether it has words, a colon or a comma. */
  private long outline(int line) {
    if (line < 0 || line >= tokens.lines()) {
      return -1;
    }
    int longest = 0;
    int marks = 0;
    for (int token = tokens.first(line);
        token < Math.min(tokens.first(line + 1), tokens.first(line) + OUTLINED);
        token++) {
      int at = token + MARGIN;
      longest =
          traits.digits[at] ? Math.max(longest, tokens.to(token) - tokens.from(token)) : longest;
      marks |=
          traits.letters[at] ? 1 : traits.shape[at] == ':' ? 2 : traits.shape[at] == ',' ? 4 : 0;
    }
    return 8L * Math.min(longest, 6) + marks;
  }

  private void addOnce(int since, long key) {
    if (Arrays.stream(keys, since, count).noneMatch(held -> held == key)) {
      keys[count++] = key;
    }
  }

  /** The words before an amount and the first after it, which say what it is. */
  private void label(int at) {
    int word = at;
    int first = count;
    int line = -1;
    int linesUp = 0;
    for (int taken = 0; taken < LABEL_WORDS && (word = traits.before[word]) >= MARGIN; ) {
      if (traits.letters[word]) {
        linesUp += tokens.line(word - MARGIN) == line ? 0 : 1;
        line = tokens.line(word - MARGIN);
        addOnce(first, mix(400 + Math.min(linesUp, 2), traits.word[word]));
        if (taken++ == 0) {
          keys[count++] = mix(410, mix(traits.word[word], traits.word[traits.before[word]]));
          keys[count++] = mix(411, coarse(tokens.line(at - MARGIN) - line));
        }
      }
    }
    word = traits.after[at];
    while (traits.digits[word]) {
      word = traits.after[word];
    }
    keys[count++] = mix(412, traits.word[word]);
  }

  /** Whether a line stands left or right of the one above: by its box, or else by its spaces. */
  private int indentation(int line) {
    CleanLine own = tokens.row(line).layout();
    CleanLine above = tokens.row(Math.max(0, line - 1)).layout();
    if (own.boxes().isEmpty() || above.boxes().isEmpty()) {
      return Integer.signum(own.indent() - above.indent()) + (own.indent() > 0 ? 3 : 0);
    }
    Box box = own.boxes().get(0);
    return Integer.signum(2 * (box.x() - above.boxes().get(0).x()) / Math.max(1, box.height()));
  }

  private long look(int at) {
    return 4 * traits.shape[at] + traits.gap[at];
  }

  /** Coarser than the shape: a word by its first letter's case, a number, or the mark. */
  private long kind(int at) {
    return traits.letters[at]
        ? -1 - ((-1 - traits.shape[at]) & 1)
        : traits.digits[at] ? -3 : traits.shape[at];
  }

  private void add(long value) {
    keys[count++] = mix(++template, value);
  }
}
