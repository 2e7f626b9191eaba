import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.voting.Correctness;
import org.remblai.aligner.voting.Reliability;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/**
 * For tagger.py. From TASK TRUTH PREDICTION, prints the ECE and the AUROC of the confidences, the
 * share of values that need no review, and the share of those that are right.
 */
class TaggerEce {
  public static void main(String[] files) throws Exception {
    Map<String, JsonNode> truth = new HashMap<>();
    DocumentSet.open(Path.of(files[1])).forEach(page -> truth.put(page.id(), page.data()));
    Instrument instrument =
        Instrument.resolve(Task.read(Path.of(files[0])).compare(), List.copyOf(truth.values()));
    Reliability all = new Reliability();
    Reliability accepted = new Reliability();
    for (String text : Files.readAllLines(Path.of(files[2]))) {
      JsonNode line = Json.MAPPER.readTree(text);
      JsonNode own = truth.get(line.path("id").asText());
      Map<String, Boolean> right =
          own == null ? Map.of() : Correctness.of(instrument, own, line.path("data"));
      right.forEach(
          (pointer, isRight) -> {
            JsonNode confidence = line.path("confidence").path(pointer);
            if (confidence.isNumber()) {
              all.add(confidence.asDouble(), isRight);
              if (confidence.asDouble() >= line.path("accept").asDouble(2)) {
                accepted.add(confidence.asDouble(), isRight);
              }
            }
          });
    }
    Reliability.Summary summary = all.summary();
    double share = (double) accepted.summary().values() / summary.values();
    for (Double figure : new Double[] {summary.ece(), summary.auroc(), share, accepted.summary().right()}) {
      System.out.println(figure == null ? "none" : String.format(Locale.ROOT, "%.3f", figure));
    }
  }
}
