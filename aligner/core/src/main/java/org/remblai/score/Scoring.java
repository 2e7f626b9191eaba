package org.remblai.score;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.aligner.set.SetScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.aligner.set.Shapes;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Totals;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;

/**
 * Scores predictions from a Java program, as {@code remblai score} does. This package is the public
 * one: it keeps working from release to release, and all other packages may change.
 *
 * <pre>{@code
 * Result result = Scoring.withTask(Path.of("task.yaml")).score(truthFolder, predictionFile);
 * double headline = result.metric("soft_f1").value().orElseThrow();
 * }</pre>
 *
 * <p>Any thread may use an instance. Input that cannot be scored throws an {@link
 * IllegalArgumentException} whose message names the place, the cause and the remedy.
 */
public final class Scoring {
  private final Task task;

  private Scoring(Task task) {
    this.task = task;
  }

  /** Infers every comparator from the truth. */
  public static Scoring inferred() {
    return new Scoring(Task.unnamed());
  }

  /** Compares as the {@code compare} section of a task file says. */
  public static Scoring withTask(Path taskFile) {
    return refusingBadInput(
        () -> {
          Task task = Task.read(taskFile);
          Instrument.check(task.compare());
          return new Scoring(task);
        });
  }

  /** Scores two document sets: JSON files, folders of them, JSON Lines, or tables. */
  public Result score(Path truth, Path prediction) {
    return refusingBadInput(
        () -> {
          DocumentSet.Pair sets = DocumentSet.Pair.open(truth, prediction, task);
          Instrument instrument =
              SetScorer.instrument(task, sets.truth(), List.of(sets.prediction()));
          SetScore score =
              new SetScorer(instrument, false, SetScorer.Listener.NONE)
                  .score(sets.truth(), sets.prediction());
          Scope scope =
              score.scope(task, instrument, "truth", "prediction", Purpose.PRODUCTION, null);
          List<String> warnings = new ArrayList<>(score.warnings());
          warnings.addAll(score.unreadable().values());
          return result(instrument, score.figures(scope), warnings);
        });
  }

  /** Scores one document against its truth. */
  public Result score(JsonNode truth, JsonNode prediction) {
    return refusingBadInput(
        () -> {
          Instrument instrument =
              Instrument.resolve(
                  task, List.of(truth).iterator(), reader -> reader.accept(prediction));
          Totals totals = new Totals();
          totals.add(new Scorer(instrument).score(truth, prediction).metrics());
          Shapes shapes = new Shapes();
          shapes.add(truth, prediction);
          return result(instrument, totals.figures(), shapes.warnings(instrument));
        });
  }

  private static Result result(Instrument instrument, Figures figures, List<String> warnings) {
    Map<String, Map<String, Figure>> fields = new LinkedHashMap<>();
    figures.fields().forEach((field, measures) -> fields.put(field, figures(measures)));
    return new Result(
        figures(figures.metrics()),
        Collections.unmodifiableMap(fields),
        instrument.toJson(),
        Stream.concat(warnings.stream(), figures.surprises().stream()).toList());
  }

  private static Map<String, Figure> figures(Map<String, Measure> measures) {
    Map<String, Figure> figures = new LinkedHashMap<>();
    measures.forEach(
        (key, measure) ->
            figures.put(
                key,
                new Figure(
                    measure.numerator(),
                    measure.denominator(),
                    Optional.ofNullable(measure.interval())
                        .map(range -> new Figure.Range(range.low(), range.high())))));
    return Collections.unmodifiableMap(figures);
  }

  private static <T> T refusingBadInput(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
