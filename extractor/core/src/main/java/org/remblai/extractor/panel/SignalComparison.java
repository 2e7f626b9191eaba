package org.remblai.extractor.panel;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.voting.CalibrationFolds;
import org.remblai.aligner.voting.CalibrationPage;
import org.remblai.aligner.voting.CalibrationPages;
import org.remblai.aligner.voting.Consensus;
import org.remblai.aligner.voting.Correctness;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.model.LanguageModel;

/** Measures the vote beside the other signals of confidence, on one or two runs of a panel. */
public final class SignalComparison {
  private static final String CONSENSUS = "consensus";

  /** Any precision would do: no figure here depends on the threshold. */
  private static final double PRECISION = 0.95;

  private record Run(
      PanelRun panelRun, Map<String, CalibrationPage> lessons, CalibrationFolds.Fitted fitted) {}

  private final Panel panel;
  private final Instrument instrument;
  private final List<Run> runs = new ArrayList<>();
  private final List<Map<Signal.Spot, Signal.Reading>> judged = new ArrayList<>();

  public SignalComparison(
      Task task,
      Instrument instrument,
      CalibrationPages calibrationPages,
      List<PanelRun> panelRuns) {
    panel = Panel.of(task);
    this.instrument = instrument;
    List<String> voters = panel.voters().stream().map(Voter::name).toList();
    for (PanelRun panelRun : panelRuns) {
      Map<String, CalibrationPage> lessons = new LinkedHashMap<>();
      panelRun.sheets().stream()
          .map(sheet -> sheet.page().id())
          .filter(id -> !panelRun.learnt(id))
          .forEach(id -> lessons.put(id, calibrationPages.lesson(id, panelRun.ballots(id))));
      if (lessons.isEmpty()) {
        throw new BadInputException(
            "a voter learnt from every page given; give it other pages with truth");
      }
      CalibrationFolds validation =
          new CalibrationFolds(task, instrument, voters, List.copyOf(lessons.values()));
      runs.add(new Run(panelRun, lessons, validation.fit(0, PRECISION)));
    }
  }

  /** The vote of the first run. */
  public CalibrationFolds.Fitted vote() {
    return runs.get(0).fitted();
  }

  /**
   * Has a judge rate the consensus. It is always the first run's, so that only the judge varies.
   */
  public void judge(LanguageModel model, Runnable afterEachPage) {
    Map<Signal.Spot, Signal.Reading> readings = new LinkedHashMap<>();
    Judge judge = new Judge(model);
    for (PanelRun.Sheet sheet : runs.get(judged.size()).panelRun().sheets()) {
      Consensus consensus = vote().pages().get(sheet.page().id());
      if (consensus != null && !consensus.data().isNull()) {
        List<String> pointers = List.copyOf(consensus.confidence().keySet());
        CalibrationPage lesson = requireNonNull(runs.get(0).lessons().get(sheet.page().id()));
        read(
            lesson,
            consensus.data(),
            all -> judge.rate(sheet.page(), consensus.data(), pointers),
            readings);
      }
      afterEachPage.run();
    }
    judged.add(readings);
  }

  public List<Signal> signals() {
    List<Signal> signals = new ArrayList<>();
    signals.add(Signal.of("vote", CONSENSUS, "there are no values", each(this::voted)));
    signals.add(
        judged.isEmpty()
            ? Signal.of("judge", CONSENSUS, "no judge was named", List.of(Map.of()))
            : Signal.of("judge", CONSENSUS, "the judge gave no usable answer", judged));
    for (Voter voter : panel.voters()) {
      String name = voter.name();
      boolean writes =
          runs.get(0).panelRun().of(name).values().stream().anyMatch(c -> c.log() != null);
      List<Map<Signal.Spot, Signal.Reading>> own = each(run -> own(run, name));
      boolean tagger = !writes && !own.get(0).isEmpty();
      String absent =
          writes ? "its server gives none, or it was never asked" : "it is no language model";
      signals.add(
          Signal.of(tagger ? "tagger's probability" : "log-probability", name, absent, own));
      if (!own.get(0).isEmpty()) {
        signals.add(
            Signal.of("raw share", name, "", each(run -> shares(run, name, own.get(0).keySet()))));
      }
    }
    return signals;
  }

  private List<Map<Signal.Spot, Signal.Reading>> each(
      Function<Run, Map<Signal.Spot, Signal.Reading>> signal) {
    return runs.stream().map(signal).toList();
  }

  private Map<Signal.Spot, Signal.Reading> voted(Run run) {
    Map<Signal.Spot, Signal.Reading> readings = new LinkedHashMap<>();
    for (CalibrationPage lesson : run.lessons().values()) {
      Consensus consensus = requireNonNull(run.fitted().pages().get(lesson.id()));
      read(lesson, consensus.data(), all -> consensus.confidence(), readings);
    }
    return readings;
  }

  /** What a voter says of its own values. */
  private Map<Signal.Spot, Signal.Reading> own(Run run, String voter) {
    Map<Signal.Spot, Signal.Reading> readings = new LinkedHashMap<>();
    for (CalibrationPage lesson : run.lessons().values()) {
      PanelRun.Cast cast = run.panelRun().of(voter).get(lesson.id());
      if (cast != null && cast.extraction() instanceof Extraction.Extracted result) {
        TokenLog log = cast.log();
        read(
            lesson,
            result.data(),
            all -> log == null ? result.confidence() : log.probabilities(result.data(), all),
            readings);
      }
    }
    return readings;
  }

  /** For a like comparison: the share of the panel that gave each of those same values. */
  private Map<Signal.Spot, Signal.Reading> shares(Run run, String voter, Set<Signal.Spot> spots) {
    Map<Signal.Spot, Signal.Reading> readings = new LinkedHashMap<>();
    for (CalibrationPage lesson : run.lessons().values()) {
      JsonNode data = lesson.ballots().get(voter);
      if (data != null) {
        Map<String, Double> shares = new HashMap<>();
        lesson.ballots().values().stream()
            .filter(Objects::nonNull)
            .flatMap(other -> Correctness.of(instrument, other, data).entrySet().stream())
            .forEach(same -> shares.merge(same.getKey(), same.getValue() ? 1.0 : 0, Double::sum));
        shares.replaceAll((pointer, voices) -> voices / panel.voters().size());
        read(lesson, data, all -> shares, readings);
      }
    }
    readings.keySet().retainAll(spots);
    return readings;
  }

  /** {@code signal} is given the pointers of the compared values, and rates those that it can. */
  private void read(
      CalibrationPage lesson,
      JsonNode data,
      Function<List<String>, Map<String, Double>> signal,
      Map<Signal.Spot, Signal.Reading> into) {
    Map<String, Boolean> right = Correctness.of(instrument, lesson.truth(), data);
    signal
        .apply(List.copyOf(right.keySet()))
        .forEach(
            (pointer, confidence) -> {
              Boolean isRight = right.get(pointer);
              if (isRight != null) {
                into.put(
                    new Signal.Spot(lesson.id(), pointer), new Signal.Reading(confidence, isRight));
              }
            });
  }
}
