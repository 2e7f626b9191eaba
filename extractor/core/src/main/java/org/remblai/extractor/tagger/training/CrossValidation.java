package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.aligner.voting.Correctness;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.HeadingCarry;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Usage;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.tagger.Tagger;
import org.remblai.extractor.tagger.TaggerStrategy;
import org.remblai.extractor.tagger.rule.ConfidenceCurve;

/**
 * Measures a training on pages that it did not see. Each fold is scored by a tagger learnt from the
 * others, and by taggers learnt from a half and a quarter of those, which draws the learning curve.
 * A page that could not be labelled teaches nothing, but is scored as any other.
 */
public final class CrossValidation {
  private static final List<Integer> DIVISORS = List.of(4, 2, 1);

  /**
   * A point of the learning curve, over every page.
   *
   * @param pages how many each tagger learnt from, on average
   */
  public record Point(
      int pages, Map<String, Measure> metrics, Map<String, Map<String, Measure>> fields) {}

  /**
   * A page, as a tagger that had not seen it read it.
   *
   * @param learntFrom how many pages that tagger had
   * @param values each one that is compared, and whether it was right
   */
  record HeldOut(
      int fold, int learntFrom, PageMetrics metrics, List<ConfidenceCurve.Trial> values) {}

  private final TaggerFitting fitting;
  private final Method method;
  private final TaggerStrategy strategy;
  private final Instrument instrument;
  private final Scorer scorer;
  private final List<LabelledPage> labelled;
  private final List<List<TrainingPage>> folds = new ArrayList<>();
  private final Map<Integer, List<HeldOut>> byDivisor = new HashMap<>();

  /**
   * There are fewer folds than asked when there are fewer pages. Copies of a page share a fold.
   *
   * @param others the pages with truth that are not among the {@code labelled}
   */
  CrossValidation(
      Task task,
      TaggerFitting fitting,
      List<LabelledPage> labelled,
      List<TrainingPage> others,
      int wanted) {
    this.fitting = fitting;
    this.labelled = labelled;
    method = Method.of(task);
    strategy = new TaggerStrategy(task, ResultSchema.of(task));
    List<List<TrainingPage>> distinct = copies(labelled.stream().map(LabelledPage::source));
    Collections.shuffle(distinct, new Random(fitting.seed()));
    int count = Math.min(wanted, distinct.size());
    distinct.addAll(copies(others.stream()));
    IntStream.range(0, count).forEach(unused -> folds.add(new ArrayList<>()));
    IntStream.range(0, distinct.size()).forEach(i -> folds.get(i % count).addAll(distinct.get(i)));
    instrument =
        Instrument.resolve(
            task, folds.stream().flatMap(List::stream).map(TrainingPage::truth).toList());
    scorer = new Scorer(instrument);
  }

  public int folds() {
    return folds.size();
  }

  /** The curve, whose last point is the cross-validated figure; none with only one page. */
  public List<Point> curve(DoubleConsumer progress) {
    List<Point> curve = new ArrayList<>();
    for (int divisor : DIVISORS) {
      List<HeldOut> pages = heldOut(divisor);
      if (!pages.isEmpty()) {
        Totals totals = new Totals();
        pages.forEach(page -> totals.add(page.metrics()));
        Figures figures = totals.figures();
        curve.add(
            new Point(
                (int)
                    Math.round(
                        pages.stream().mapToInt(HeldOut::learntFrom).average().orElseThrow()),
                figures.metrics(),
                figures.fields()));
      }
      progress.accept((DIVISORS.indexOf(divisor) + 1.0) / DIVISORS.size());
    }
    return curve;
  }

  /**
   * Every page, read after learning one in {@code divisor} of the others; none if that is too few.
   */
  List<HeldOut> heldOut(int divisor) {
    return byDivisor.computeIfAbsent(
        divisor,
        unused ->
            IntStream.range(0, folds()).anyMatch(fold -> others(fold, divisor).isEmpty())
                ? List.of()
                : IntStream.range(0, folds())
                    .parallel()
                    .mapToObj(fold -> read(fold, others(fold, divisor)))
                    .flatMap(List::stream)
                    .toList());
  }

  private List<LabelledPage> others(int fold, int divisor) {
    Set<String> own =
        folds.get(fold).stream()
            .map(page -> Tagger.digest(page.page()))
            .collect(Collectors.toSet());
    List<LabelledPage> others = new ArrayList<>(labelled);
    others.removeIf(page -> own.contains(page.digest()));
    Collections.shuffle(others, new Random(fitting.seed() + fold));
    return others.subList(0, others.size() / divisor);
  }

  private List<HeldOut> read(int fold, List<LabelledPage> from) {
    Tagger tagger = fitting.fit(from);
    List<HeldOut> pages = new ArrayList<>();
    for (TrainingPage page : folds.get(fold)) {
      HeadingCarry carry = carryTo(page, tagger);
      Extraction extraction = method.extract(page.page(), page.next(), tagger);
      JsonNode data =
          carry
              .fill(page.page(), page.next(), extraction.ballot(tagger, page.page(), Usage.NONE))
              .data();
      pages.add(
          new HeldOut(
              fold,
              from.size(),
              scorer.score(page.truth(), data).metrics(),
              extraction instanceof Extraction.Extracted read
                  ? trials(tagger, page, read.data())
                  : List.of()));
    }
    return pages;
  }

  /** Reads the pages before one, if they can have a heading that it needs. */
  private HeadingCarry carryTo(TrainingPage page, Tagger tagger) {
    HeadingCarry carry = new HeadingCarry();
    List<Page> earlier = page.earlier();
    for (int i = 0;
        i < earlier.size() && (method.inheritsHeadings() || !fitting.roles().inherited().isEmpty());
        i++) {
      Page next = i + 1 < earlier.size() ? earlier.get(i + 1) : page.page();
      carry.fill(
          earlier.get(i),
          next,
          method.extract(earlier.get(i), next, tagger).ballot(tagger, earlier.get(i), Usage.NONE));
    }
    return carry;
  }

  private List<ConfidenceCurve.Trial> trials(Tagger tagger, TrainingPage page, JsonNode data) {
    Map<String, Boolean> right = Correctness.of(instrument, page.truth(), data);
    List<ConfidenceCurve.Trial> trials = new ArrayList<>();
    strategy
        .with(tagger)
        .read(new Spread(page.page(), page.next()), new PageQuestions(LanguageModel.NONE))
        .evidence()
        .forEach(
            (pointer, evidence) ->
                Optional.ofNullable(right.get(pointer))
                    .ifPresent(
                        isRight -> trials.add(new ConfidenceCurve.Trial(evidence, isRight))));
    return trials;
  }

  private static List<List<TrainingPage>> copies(Stream<TrainingPage> pages) {
    return new ArrayList<>(
        pages
            .collect(
                Collectors.groupingBy(
                    page -> Tagger.digest(page.page()), TreeMap::new, Collectors.toList()))
            .values());
  }
}
