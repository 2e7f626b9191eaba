package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.crf.Lattice;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.feature.Features;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * The spans that may be the value of a field that a page holds once. The sequence model proposes
 * them, token by token. A {@link Ranker} then judges each as a whole, against the others.
 */
public final class Candidates {
  private static final int STARTS = 20;
  private static final int ENDS = 4;
  private static final int LONGEST = 400;

  /** A span, and its probability under the sequence model. */
  record Candidate(Range run, double probability) {}

  private final Chain chain;
  private final Tokens tokens;
  private final Features features;
  private final Lattice lattice;

  public Candidates(Chain chain, Tokens tokens, Features features) {
    this(chain, tokens, features, chain.weights().lattice(features, tokens.size()));
  }

  Candidates(Chain chain, Tokens tokens, Features features, Lattice lattice) {
    this.chain = chain;
    this.tokens = tokens;
    this.features = features;
    this.lattice = lattice;
  }

  /** A choice for a ranker to learn from, of which {@code right} are the true spans. */
  public Ranker.Example example(int slot, List<Range> right) {
    List<Range> runs =
        Stream.concat(right.stream(), of(slot).stream().map(Candidate::run)).distinct().toList();
    return new Ranker.Example(
        runs.stream().map(features::of).toList(),
        IntStream.range(0, right.size()).boxed().collect(Collectors.toSet()));
  }

  /** The likeliest ends of each of the likeliest starts. */
  List<Candidate> of(int slot) {
    int begins = chain.label(Tag.Role.BEGINS, slot);
    int inside = chain.label(Tag.Role.CONTINUES, slot);
    return IntStream.range(0, begins < 0 ? 0 : tokens.own())
        .boxed()
        .sorted(Comparator.comparingDouble(from -> -lattice.marginal(from, begins)))
        .limit(STARTS)
        .flatMap(
            from ->
                spans(from, begins, inside, lattice.marginal(from, begins) / 1000).stream()
                    .sorted(Comparator.comparingDouble(span -> -span.probability()))
                    .limit(ENDS))
        .toList();
  }

  /** Every span that is at least so likely, in the page's order. */
  List<Candidate> above(int slot, double least) {
    int begins = chain.label(Tag.Role.BEGINS, slot);
    int inside = chain.label(Tag.Role.CONTINUES, slot);
    return IntStream.range(0, begins < 0 ? 0 : tokens.own())
        .boxed()
        .flatMap(from -> spans(from, begins, inside, least).stream())
        .toList();
  }

  /** The share of each of some candidates, by the geometric mean of both models' probabilities. */
  double[] shares(List<Candidate> candidates, Ranker ranker) {
    double[] shares =
        ranker.probabilities(candidates.stream().map(span -> features.of(span.run())).toList());

    Arrays.setAll(shares, i -> Math.sqrt(shares[i] * candidates.get(i).probability()));
    double sum = Math.max(Double.MIN_NORMAL, Arrays.stream(shares).sum());
    return Arrays.stream(shares).map(share -> share / sum).toArray();
  }

  private List<Candidate> spans(int from, int begins, int inside, double least) {
    List<Candidate> spans = new ArrayList<>();
    double left = lattice.marginal(from, begins);
    for (int to = from + 1; left >= least && to <= Math.min(tokens.own(), from + LONGEST); to++) {
      double probability = lattice.span(from, to, begins, inside);
      left -= probability;
      if (probability >= least) {
        spans.add(new Candidate(new Range(from, to), probability));
      }
    }
    return spans;
  }
}
