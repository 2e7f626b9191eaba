package org.remblai.cli.score;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.set.SetScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.cli.collection.PageUpload;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.FieldPath;
import org.remblai.common.document.Nfc;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageFractions;
import org.remblai.common.measure.PairedTest;
import org.remblai.common.measure.RegressionGate;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;
import org.remblai.common.text.Spelling;
import picocli.CommandLine.Option;

/** The options of {@code score} that compare a prediction with an earlier one. */
final class BaselineOptions {
  @Option(
      names = "--baseline",
      paramLabel = "SET",
      description = "Other predictions: show the gain over them, with a paired interval.")
  @Nullable Path path;

  @Option(
      names = "--fail-on-regression",
      arity = "0..1",
      paramLabel = "FIGURE",
      split = ",",
      description =
          "Exit with 1 if the headline or any field is worse than the baseline beyond noise. Or name the metrics and fields to watch, as in =soft_f1,total,name.cer.")
  @Nullable List<String> watched;

  @Option(
      names = "--margin",
      paramLabel = "SIZE",
      description = "A fall that is no regression, as in 0.01.")
  @Nullable Double margin;

  /** Refuses what makes no sense, before any work is done. */
  void check() {
    if (watched != null && path == null) {
      throw new BadInputException(
          "--fail-on-regression needs predictions to compare with; add --baseline");
    }
    if (margin != null && (watched == null || !(margin >= 0 && margin < 1))) {
      throw new BadInputException(
          "--margin goes with --fail-on-regression, and is a share under 1, as 0.01 is for one point");
    }
  }

  boolean watches(Metric metric) {
    return watched != null && watched.contains(metric.key());
  }

  /** What each system's pages are to be added to. */
  PageFractions noPages(Instrument instrument) {
    return new PageFractions(names(instrument));
  }

  /** Scores the baseline, and compares the pages of the first system with its own. */
  Baseline compare(
      Task task,
      Instrument instrument,
      DocumentSet truth,
      PageFractions ours,
      Figures figures,
      PrintWriter err) {
    Path set = requireNonNull(path);
    PageFractions theirs = noPages(instrument);
    SetScore score =
        new SetScorer(
                instrument,
                false,
                (page, predicted, scored) -> theirs.add(page.id(), scored.metrics()))
            .score(truth, DocumentSet.open(set, task, truth));
    Warnings.print(err, "baseline: ", Warnings.of(score));
    Map<FigureName, PairedTest> tests = new LinkedHashMap<>();
    names(instrument).stream()
        .filter(name -> name.in(figures) != null)
        .forEach(name -> tests.put(name, ours.against(theirs, name)));
    List<Baseline.Gain> gains = new ArrayList<>();
    tests.forEach(
        (name, test) ->
            gains.add(new Baseline.Gain(name, theirs.beside(ours, name), test.difference())));
    if (watched != null && score.scored() == 0) {
      throw new BadInputException(
          set
              + ": the baseline has none of the truth's pages, so nothing could be a regression; check its ids");
    }
    return new Baseline(
        Scope.MeasuredSystem.ofImport(PageUpload.nameOf(set), score.prediction()),
        gains,
        watched == null ? null : regressions(tests, instrument));
  }

  private List<FigureName> regressions(Map<FigureName, PairedTest> all, Instrument instrument) {
    Map.Entry<FigureName, PairedTest> headline = all.entrySet().iterator().next();
    if (!headline.getValue().canTell()) {
      throw new BadInputException(
          "--fail-on-regression cannot tell a fall from noise on fewer than 3 pages; add truth, or use --fail-under");
    }
    Map<FigureName, PairedTest> tests = new LinkedHashMap<>(all);
    List<FigureName> named = named(instrument);
    for (FigureName name : named) {
      if (!all.containsKey(name)) {
        throw new BadInputException(
            "--fail-on-regression names %s, which is not measured; %s"
                .formatted(
                    name,
                    Spelling.suggest(
                        name.toString(),
                        all.keySet().stream()
                            .map(known -> known.field() == null ? known.metric() : known.field())
                            .distinct()
                            .toList())));
      }
    }
    List<FieldPath> counted = instrument.countedPaths();
    tests
        .keySet()
        .removeIf(
            name ->
                named.isEmpty()
                    ? !name.equals(headline.getKey()) && !counts(name, counted)
                    : !named.contains(name));
    return new RegressionGate(margin == null ? 0 : margin).regressions(tests);
  }

  /** A field of no weight is watched only when it is named. */
  private static boolean counts(FigureName name, List<FieldPath> counted) {
    return name.field() != null
        && counted.stream()
            .anyMatch(path -> path.startsWith(FieldPath.parse(requireNonNull(name.field()))));
  }

  private Set<FigureName> names(Instrument instrument) {
    Set<FigureName> names = new LinkedHashSet<>();
    Arrays.stream(Metric.values()).forEach(metric -> names.add(new FigureName(null, metric.key())));
    fields(instrument).forEach(field -> names.add(new FigureName(field, Metric.SOFT_F1.key())));
    names.addAll(named(instrument));
    return names;
  }

  private List<FigureName> named(Instrument instrument) {
    List<String> fields = fields(instrument);
    return Objects.requireNonNullElse(watched, List.<String>of()).stream()
        .map(Nfc::of)
        .map(
            written -> {
              int dot = written.lastIndexOf('.');
              if (fields.contains(written)) {
                return new FigureName(written, Metric.SOFT_F1.key());
              }
              return new FigureName(
                  dot < 0 ? null : written.substring(0, dot), written.substring(dot + 1));
            })
        .toList();
  }

  private static List<String> fields(Instrument instrument) {
    return instrument.toJson().path("fields").propertyStream().map(Map.Entry::getKey).toList();
  }
}
