package org.remblai.cli.vote;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How {@code remblai vote} learns from truth. */
final class FitOptions {
  static final String GROUP_BY =
      "Leave out together the pages whose truth has the same value here, such as supplier.name.";

  private static final List<String> NEED_TRUTH =
      List.of("--save-calibration", "--precision", "--group-by", "--folds", "--gains");

  @Option(
      names = "--fit-truth",
      paramLabel = "SET",
      description =
          "Fit weights and a calibration. Each page with truth is voted under a fit that left it out.")
  @Nullable Path truth;

  @Option(
      names = "--save-calibration",
      paramLabel = "FILE",
      description = "Keep the fit, for --calibration.")
  @Nullable Path save;

  @Option(
      names = "--precision",
      paramLabel = "P",
      description = "The share of accepted values that should be right; by default 0.95.")
  double precision = 0.95;

  @Option(names = "--group-by", paramLabel = "FIELD", description = GROUP_BY)
  @Nullable String groupBy;

  @Option(
      names = "--folds",
      paramLabel = "N",
      description = "By default one for each page or group, or 10 for a large truth.")
  @Nullable Integer folds;

  @Option(names = "--gains", description = "Show what each added voter gains and costs.")
  boolean gains;

  void check(CommandSpec spec, boolean hasCalibration) {
    if (truth != null && hasCalibration) {
      throw new BadInputException(
          "--fit-truth makes a calibration, and --calibration applies one; give one of them");
    }
    for (String option : NEED_TRUTH) {
      if (truth == null && spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new BadInputException(option + " needs pages with truth; add --fit-truth");
      }
    }
    if (!(precision > 0 && precision < 1)) {
      throw new BadInputException(
          "--precision is " + precision + "; give a share between 0 and 1, such as 0.98");
    }
    if (folds != null && folds < 2) {
      throw new BadInputException("--folds is " + folds + "; give 2 or more");
    }
  }
}
