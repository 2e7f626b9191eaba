package org.remblai.aligner.voting;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.task.Task;

/**
 * What a panel reaches, on pages left out, once one more voter has joined it.
 *
 * @param right the share of values right, of those given or missed
 * @param coverage the share accepted at the precision asked; null with too little truth
 */
public record VoterGain(
    String voter, @Nullable Double right, @Nullable Double auroc, @Nullable Double coverage) {
  private static final int FOLDS = 5;

  /** Adds the voters of a fit one by one, the most accurate first. */
  public static List<VoterGain> of(
      Task task,
      Instrument instrument,
      List<CalibrationPage> lessons,
      Calibration fitted,
      double precision) {
    List<String> order = fitted.mostAccurateFirst();
    List<VoterGain> gains = new ArrayList<>();
    for (int size = 1; size <= order.size(); size++) {
      CalibrationFolds.Fitted fit =
          new CalibrationFolds(task, instrument, order.subList(0, size), lessons)
              .fit(FOLDS, precision);
      Acceptance acceptance = fit.calibration().acceptance();
      gains.add(
          new VoterGain(
              order.get(size - 1),
              fit.right().share(),
              fit.reliability().auroc(),
              acceptance == null ? null : acceptance.coverage().value()));
    }
    return gains;
  }
}
