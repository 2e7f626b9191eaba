package org.remblai.extractor.tagger.crf;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Labelled sequences, with their features numbered. Those seen only once are left out. */
public final class Corpus {
  /** The label of a token that the truth says nothing sure of. */
  public static final int UNKNOWN = -1;

  /** A sequence, and the label of each of its first tokens. */
  public record Sequence(TokenFeatures evidence, List<Integer> labels) {}

  final Vocabulary vocabulary = new Vocabulary();
  final int labelCount;

  /** By sequence and token; a token's features are in ascending order. */
  final int[][][] features;

  final int[][] labels;

  public Corpus(List<Sequence> sequences, int labelCount) {
    this.labelCount = labelCount;
    Vocabulary seen = new Vocabulary();
    labels =
        sequences.stream()
            .map(sequence -> sequence.labels().stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
    for (Sequence sequence : sequences) {
      for (int token = 0; token < sequence.labels().size(); token++) {
        for (int index = sequence.evidence().of(token) - 1; index >= 0; index--) {
          long key = sequence.evidence().key(index);
          int known = seen.size();
          if (seen.add(key) < known) {
            vocabulary.add(key);
          }
        }
      }
    }
    features = sequences.stream().map(this::numbered).toArray(int[][][]::new);
  }

  int tokens() {
    return Arrays.stream(labels).mapToInt(sequence -> sequence.length).sum();
  }

  private int[][] numbered(Sequence sequence) {
    TokenFeatures evidence = sequence.evidence();
    return IntStream.range(0, sequence.labels().size())
        .mapToObj(
            token ->
                IntStream.range(0, evidence.of(token))
                    .map(index -> vocabulary.find(evidence.key(index)))
                    .filter(number -> number >= 0)
                    .sorted()
                    .toArray())
        .toArray(int[][]::new);
  }
}
