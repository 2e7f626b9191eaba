package org.remblai.bench;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.remblai.aligner.distance.LetterBags;
import org.remblai.aligner.distance.Levenshtein;
import org.remblai.aligner.distance.PackedTexts;
import org.remblai.aligner.distance.Ratcliff;

/** Nanoseconds for a pair of texts of about 35 letters, as one is compared with many. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(DistanceBenchmark.TEXTS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class DistanceBenchmark {
  static final int TEXTS = 2000;

  private final List<String> strings = Texts.random(TEXTS, 1);
  private final int[][] texts =
      strings.stream().map(text -> text.codePoints().toArray()).toArray(int[][]::new);
  private final PackedTexts packed = new PackedTexts(texts);
  private final LetterBags bags = new LetterBags(texts);
  private final int[] results = new int[TEXTS];
  private int turn;

  @Benchmark
  public int[] commonsText() {
    String text = strings.get(next());
    Arrays.setAll(
        results, i -> LevenshteinDistance.getDefaultInstance().apply(text, strings.get(i)));
    return results;
  }

  @Benchmark
  public int[] bitParallel() {
    int[] text = texts[next()];
    Arrays.setAll(results, i -> Levenshtein.distance(text, texts[i]));
    return results;
  }

  @Benchmark
  public int[] packed() {
    packed.distances(texts[next()], results);
    return results;
  }

  /** Shows what the vector instructions are worth. */
  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "-XX:-UseSuperWord")
  public int[] packedWithoutVectors() {
    return packed();
  }

  @Benchmark
  public int sieve() {
    return bags.within(texts[next()], 0.25, results);
  }

  @Benchmark
  public double ratcliff() {
    int[] text = texts[next()];
    return Arrays.stream(texts).mapToDouble(other -> Ratcliff.similarity(text, other)).sum();
  }

  private int next() {
    turn = (turn + 1) % TEXTS;
    return turn;
  }
}
