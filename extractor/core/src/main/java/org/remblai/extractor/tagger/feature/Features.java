package org.remblai.extractor.tagger.feature;

import static org.remblai.extractor.tagger.crf.Hashes.coarse;
import static org.remblai.extractor.tagger.crf.Hashes.mix;
import static org.remblai.extractor.tagger.feature.TokenTraits.MARGIN;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanLine;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.crf.TokenFeatures;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * The evidence about each token, as 64-bit hashes. None of it knows a language. Tagger files hold
 * these hashes, so a feature may be added but never changed.
 */
public final class Features implements TokenFeatures {

  private static final int LABEL_WORDS = 6;
  private static final int OUTLINED = 40;

  private final Tokens tokens;
  private final TokenTraits traits;
  private final @Nullable Amounts amounts;
  private final @Nullable ValueFeatures values;
  private final LayoutFeatures layout;
  private final FeatureList features = new FeatureList();

  /**
   * The features of some tokens.
   *
   * @param ofPage whether some field occurs once on a page. Tokens then also get features of their
   *     position and of the label before them
   * @param ofValues whether some field is a day or a decimal amount
   */
  public Features(Tokens tokens, boolean ofPage, boolean ofValues) {
    this.tokens = tokens;
    traits = new TokenTraits(tokens);
    layout = new LayoutFeatures(tokens);

    amounts = ofPage ? new Amounts(tokens) : null;
    values = ofPage || ofValues ? new ValueFeatures(tokens) : null;
  }

  @Override
  public int of(int token) {
    features.clear();
    int at = token + MARGIN;
    window(at);
    pieces(at);
    line(at, tokens.line(token));
    context(at, tokens.line(token));
    if (amounts != null) {
      place(at, tokens.line(token), amounts.standing(token));
    }
    if (values != null) {
      values.add(token, features);
    }
    layout.add(token, kind(at), features);
    return features.size();
  }

  @Override
  public long key(int index) {
    return features.key(index);
  }

  /**
   * The features of a whole span: those of its two ends and of what follows, its size and its
   * words.
   */
  public long[] of(Range run) {
    FeatureList span = new FeatureList();
    for (int token : new int[] {run.from(), run.to() - 1, Math.min(run.to(), tokens.size() - 1)}) {
      of(token);
      span.addEach(features.toArray());
    }
    int first = tokens.line(run.from());
    int last = tokens.line(run.to() - 1);
    int edges =
        (run.from() == tokens.first(first) ? 1 : 0) + (run.to() == tokens.first(last + 1) ? 2 : 0);
    span.add(edges);
    span.add(last - first);
    span.add(mix(last - first, edges));
    span.add(coarse(run.length()));
    span.add(
        Arrays.hashCode(
            IntStream.range(run.from(), run.to())
                .limit(12)
                .mapToLong(token -> traits.shape[token + MARGIN])
                .toArray()));
    span.addEach(
        IntStream.range(run.from(), run.to())
            .limit(OUTLINED)
            .mapToLong(token -> traits.word[token + MARGIN])
            .distinct()
            .toArray());
    span.addEach(IntStream.rangeClosed(first, last).mapToLong(this::outline).distinct().toArray());
    return span.toArray();
  }

  /** The share of the words and numbers of some runs whose own feature is not {@code known}. */
  public double unseen(List<Range> runs, LongPredicate known) {
    int words = 0;
    int unseen = 0;
    for (Range run : runs) {
      for (int at = run.from() + MARGIN; at < run.to() + MARGIN; at++) {
        if (traits.letters[at] || traits.digits[at]) {
          words++;
          unseen += known.test(mix(1, traits.word[at])) ? 0 : 1;
        }
      }
    }
    return (double) unseen / Math.max(1, words);
  }

  private void window(int at) {
    long[] word = traits.word;
    long[] shape = traits.shape;
    features.beginGroup(0);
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
    features.beginGroup(100);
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
    features.beginGroup(200);
    add(mix(coarse(at - first), kind(at)));
    add(mix(coarse(last - at), ending));
    add(mix(coarse(last - first), kind(head)));
    if (at == head || at == first) {
      CleanLine printed = tokens.row(line).layout();
      add(mix(traits.kin(line), kind(at)));
      add(mix(above, kind(at)));
      add(mix(mix(above, ending), kind(at)));
      add(mix(line == 0 ? -1 : coarse(tokens.row(line - 1).range().length()), kind(at)));
      add(mix(indentation(line), printed.opensBlock() ? 1 : 0));
      add(mix(traits.word[traits.before[at]], traits.shape[first - 1]));
    }
  }

  /** Coarser views of a token, its line and its neighbours, which hold where the words are new. */
  private void context(int at, int line) {
    int first = tokens.first(line) + MARGIN;
    int piece = traits.piece[at];
    int next = traits.nextPiece[at];
    features.beginGroup(700);
    add(mix(kind(first), kind(first + 1), kind(first + 2)));
    add(mix(traits.cluster[at], kind(piece), kind(traits.after[at])));
    add(mix(kind(at), traits.shape[traits.before[at]], traits.shape[traits.after[at]]));
    add(mix(kind(piece), kind(next), kind(at)));
    add(traits.prefix[traits.before[at]]);
    add(traits.prefix[piece]);
    add(mix(kind(at), kind(at - 1)));
    add(kind(at));
  }

  private void place(int at, int line, long standing) {
    long kind = traits.cluster[at];
    features.beginGroup(300);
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
    int start = features.size();
    for (int word = first; word < end && features.size() < start + LABEL_WORDS; word++) {
      if (traits.letters[word]) {
        features.addOnce(start, mix(420, traits.word[word]));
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

  /** The words before an amount and the first after it, which say what it is. */
  private void label(int at) {
    int word = at;
    int first = features.size();
    int line = -1;
    int linesUp = 0;
    for (int taken = 0; taken < LABEL_WORDS && (word = traits.before[word]) >= MARGIN; ) {
      if (traits.letters[word]) {
        linesUp += tokens.line(word - MARGIN) == line ? 0 : 1;
        line = tokens.line(word - MARGIN);
        features.addOnce(first, mix(400 + Math.min(linesUp, 2), traits.word[word]));
        if (taken++ == 0) {
          features.addKey(mix(410, mix(traits.word[word], traits.word[traits.before[word]])));
          features.addKey(mix(411, coarse(tokens.line(at - MARGIN) - line)));
        }
      }
    }
    word = traits.after[at];
    while (traits.digits[word]) {
      word = traits.after[word];
    }
    features.addKey(mix(412, traits.word[word]));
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
    features.add(value);
  }
}
