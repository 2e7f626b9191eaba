package org.remblai.aligner.set;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.instrument.Survey;
import org.remblai.common.document.FieldPath;

/** Notices where truth and predictions differ in their keys, which no comparator can see past. */
public final class Shapes {
  /** How many pages are enough to tell. */
  public static final int PAGES = 200;

  private static final int SHOWN = 6;

  private final Survey truth = Survey.ofShape();
  private final Survey prediction = Survey.ofShape();

  public synchronized void add(JsonNode trueDocument, JsonNode predictedDocument) {
    truth.add(trueDocument);
    prediction.add(predictedDocument);
  }

  /** One sentence for each kind of difference; none when the shapes agree. */
  public synchronized List<String> warnings(Instrument instrument) {
    List<FieldPath> compared =
        instrument.comparedPaths().stream().map(instrument.records()::resolve).toList();
    if (compared.isEmpty() || !truth.holdsValues() || !prediction.holdsValues()) {
      return List.of();
    }
    Predicate<FieldPath> counts = path -> compared.stream().anyMatch(path::startsWith);
    List<FieldPath> lacking = only(truth, prediction).stream().filter(counts).toList();
    List<FieldPath> added = only(prediction, truth);
    List<String> warnings = new ArrayList<>();
    if (!lacking.isEmpty()) {
      warnings.add(
          added.isEmpty()
              ? "no prediction has the truth's %s, which counts as missed".formatted(list(lacking))
              : "truth and prediction differ in shape: only the truth has %s, and only the prediction has %s; give them the same keys"
                  .formatted(list(lacking), list(added)));
    } else if (truth.holdsKeys() != prediction.holdsKeys()) {
      warnings.add(
          "truth and prediction differ in shape: only one of them has keys; give them the same");
    }
    return warnings;
  }

  private static List<FieldPath> only(Survey has, Survey lacks) {
    return has.filledPaths().stream().filter(path -> lacks.at(path) == null).toList();
  }

  private static String list(List<FieldPath> paths) {
    String shown =
        paths.stream().limit(SHOWN).map(FieldPath::toString).collect(Collectors.joining(", "));
    return paths.size() > SHOWN ? shown + " and " + (paths.size() - SHOWN) + " more" : shown;
  }
}
