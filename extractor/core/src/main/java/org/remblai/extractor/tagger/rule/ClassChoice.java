package org.remblai.extractor.tagger.rule;

import static java.util.Objects.requireNonNull;
import static org.remblai.extractor.tagger.crf.Hashes.mix;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.feature.SpanFeatures;
import org.remblai.extractor.tagger.token.Tokens;

/** Chooses one of the values that the truth showed, by the words of an entry. */
public record ClassChoice(List<JsonNode> classes, Ranker ranker) {

  /** A class may rest on one word, so fitting hides few. */
  private static final double KEPT = 0.8;

  /** Some tokens, and their class; a JSON null where they have none. */
  public record Example(Tokens tokens, Range run, JsonNode value) {}

  /** A value, and the probability that it is the right one. */
  public record Chosen(JsonNode value, double probability) {}

  public ClassChoice {
    requireNonNull(ranker);
    if (classes.isEmpty()) {
      throw new IllegalArgumentException("there is no class to choose");
    }
  }

  /** There must be an example. */
  public static ClassChoice learn(List<Example> examples, long seed) {
    List<JsonNode> classes =
        examples.stream()
            .map(Example::value)
            .distinct()
            .sorted(Comparator.comparing(JsonNode::toString))
            .toList();
    List<Ranker.Example> choices = new ArrayList<>();
    for (Example example : examples) {
      choices.add(
          new Ranker.Example(
              options(classes.size(), example.tokens(), example.run()),
              Set.of(classes.indexOf(example.value()))));
    }
    return new ClassChoice(classes, Ranker.fit(choices, KEPT, seed));
  }

  public Chosen choose(Tokens tokens, Range run) {
    double[] odds = ranker.probabilities(options(classes.size(), tokens, run));
    int best =
        IntStream.range(0, odds.length)
            .reduce((one, other) -> odds[other] > odds[one] ? other : one)
            .orElseThrow();
    return new Chosen(classes.get(best), odds[best]);
  }

  private static List<long[]> options(int count, Tokens tokens, Range run) {
    long[] words = SpanFeatures.of(tokens, run);
    return IntStream.range(0, count)
        .mapToObj(option -> Arrays.stream(words).map(word -> mix(option, word)).toArray())
        .toList();
  }
}
