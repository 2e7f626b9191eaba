package org.remblai.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/** Microseconds to align two lists, qualities included. The longest goes to the sparse solver. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class MatchingBenchmark {
  @Param({"25", "500", "5000"})
  public int records;

  private final RecordComparison recordComparison =
      Instrument.resolve(Task.unnamed().compare(), List.of()).recordComparison();
  private List<ComparedRecord> truth = List.of();
  private List<ComparedRecord> prediction = List.of();

  /** The prediction loses one record in twenty, invents as many, and garbles the rest. */
  @Setup
  public void makeLists() {
    List<String> texts = Texts.random(records, 1);
    List<String> predicted = new ArrayList<>(Texts.random(records / 20, 2));
    texts.stream()
        .skip(predicted.size())
        .map(text -> text.replace('e', 'c'))
        .forEach(predicted::add);
    truth = recordComparison.read(Json.tree(texts));
    prediction = recordComparison.read(Json.tree(predicted));
  }

  @Benchmark
  public Alignment assignment() {
    return recordComparison.align(truth, prediction);
  }
}
