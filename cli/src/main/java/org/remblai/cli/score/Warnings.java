package org.remblai.cli.score;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.remblai.aligner.set.SetScore;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;

/** What {@code score} says of pages that were not scored as the user may expect. */
public final class Warnings {
  private static final int IDS_SHOWN = 5;

  private Warnings() {}

  static List<String> of(SetScore score) {
    List<String> warnings = new ArrayList<>(score.warnings());
    warnings.addAll(ofPages(score));
    return warnings;
  }

  /** Those that name pages. */
  public static List<String> ofPages(SetScore score) {
    List<String> warnings = new ArrayList<>();
    score.respelled().entrySet().stream()
        .findFirst()
        .ifPresent(
            ids ->
                warnings.add(
                    "paired %s despite lost zeros or an extension, as \"%s\" with the truth's \"%s\""
                        .formatted(
                            Words.count(score.respelled().size(), "page"),
                            ids.getKey(),
                            ids.getValue())));
    if (!score.unreadable().isEmpty()) {
      warnings.add("cannot be read: " + some(List.copyOf(score.unreadable().values())));
    }
    if (!score.missed().isEmpty()) {
      warnings.add("counted as wholly missed, having no prediction: " + some(score.missed()));
    }
    if (!score.withoutTruth().isEmpty()) {
      warnings.add("not scored, having no truth: " + some(score.withoutTruth()));
    }
    // Where the truth is a sample and its other ids pair, the two lists have nothing in common.
    boolean sample =
        score.scored() > 0 && score.withoutTruth().size() > score.scored() + score.missed().size();
    if (!score.missed().isEmpty() && !score.withoutTruth().isEmpty() && !sample) {
      warnings.add(
          ("the truth has the id \"%s\" and the prediction \"%s\"; if they are one page, give both one id:"
                  + " a file's id is its path below the folder, less the extension")
              .formatted(score.missed().get(0), score.withoutTruth().get(0)));
    }
    return warnings;
  }

  public static void print(PrintWriter err, String about, List<String> warnings) {
    Table lines = new Table();
    warnings.forEach(warning -> lines.row("remblai: warning: " + about + warning));
    lines.print(err);
  }

  static String some(List<String> ids) {
    return ids.size() <= IDS_SHOWN
        ? String.join(", ", ids)
        : String.join(", ", ids.subList(0, IDS_SHOWN))
            + " and "
            + (ids.size() - IDS_SHOWN)
            + " more";
  }
}
