package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Totals;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.tagger.Tagger;

/**
 * Measures a training on pages that it did not see. Each fold is scored by a tagger learnt from the
 * others, and by taggers learnt from a half and a quarter of those, which draws the learning curve.
 */
public final class CrossValidation {
  private static final List<Integer> DIVISORS = List.of(4, 2, 1);

  /**
   * A point of the learning curve, over every page.
   *
   * @param pages how many each tagger learnt from, on average
   */
  public record Point(int pages, Map<String, Measure> metrics) {}

  private final Training training;
  private final Method method;
  private final Scorer scorer;
  private final List<List<Training.Sheet>> folds = new ArrayList<>();
  private final long seed;

  /** There are fewer folds than asked when there are fewer pages. Copies of a page share a fold. */
  public CrossValidation(Task task, Training training, int wanted, long seed) {
    this.training = training;
    this.seed = seed;
    method = Method.of(task);
    scorer =
        new Scorer(
            Instrument.resolve(
                task.compare(),
                training.sheets().stream().map(sheet -> sheet.lesson().truth()).toList()));
    List<List<Training.Sheet>> distinct =
        new ArrayList<>(
            training.sheets().stream()
                .collect(
                    Collectors.groupingBy(
                        Training.Sheet::digest, TreeMap::new, Collectors.toList()))
                .values());
    Collections.shuffle(distinct, new Random(seed));
    for (int i = 0; i < distinct.size(); i++) {
      if (i < wanted) {
        folds.add(new ArrayList<>());
      }
      folds.get(i % wanted).addAll(distinct.get(i));
    }
  }

  public int folds() {
    return folds.size();
  }

  /** The curve, whose last point is the cross-validated figure; none with only one page. */
  public List<Point> curve(DoubleConsumer progress) {
    List<Point> curve = new ArrayList<>();
    int fewest = training.sheets().size() - folds.stream().mapToInt(List::size).max().orElse(0);
    double whole =
        DIVISORS.stream()
            .filter(divisor -> divisor <= fewest)
            .mapToDouble(divisor -> (double) folds() / divisor)
            .sum();
    DoubleAdder done = new DoubleAdder();
    for (int divisor : DIVISORS) {
      if (divisor <= fewest) {
        Totals totals = new Totals();
        int learnt =
            folds.parallelStream()
                .mapToInt(
                    fold -> {
                      List<Training.Sheet> from = others(fold, divisor);
                      Totals scored = score(training.fit(from, seed, unused -> {}), fold);
                      synchronized (totals) {
                        totals.addAll(scored);
                        done.add(1.0 / divisor);
                        progress.accept(done.sum() / whole);
                      }
                      return from.size();
                    })
                .sum();
        curve.add(new Point(Math.round((float) learnt / folds()), totals.figures().metrics()));
      }
    }
    return curve;
  }

  private List<Training.Sheet> others(List<Training.Sheet> fold, int divisor) {
    List<Training.Sheet> others = new ArrayList<>(training.sheets());
    others.removeAll(fold);
    Collections.shuffle(others, new Random(seed + folds.indexOf(fold)));
    return others.subList(0, others.size() / divisor);
  }

  private Totals score(Tagger tagger, List<Training.Sheet> fold) {
    Totals totals = new Totals();
    for (Training.Sheet sheet : fold) {
      TrainingPage lesson = sheet.lesson();
      JsonNode data =
          method.extract(lesson.page(), lesson.next(), tagger)
                  instanceof Extraction.Extracted extracted
              ? extracted.data()
              : null;
      totals.add(scorer.score(lesson.truth(), data).metrics());
    }
    return totals;
  }
}
