package org.remblai.aligner;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.List;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.task.Task;

/** Scores small cases, written in YAML's flow style. */
public final class Cases {
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Cases() {}

  public static JsonNode json(String yaml) {
    try {
      return YAML.readTree(yaml);
    } catch (JsonProcessingException e) {
      throw new AssertionError(yaml, e);
    }
  }

  public static Instrument instrument(String compare, JsonNode... truth) {
    return Instrument.resolve(task(compare), List.of(truth));
  }

  public static Task task(String compare) {
    return Task.fromJson(json("{name: t, compare: " + compare + "}"));
  }

  public static PageDetails score(String compare, String truth, String prediction) {
    return score(compare, json(truth), json(prediction));
  }

  public static PageDetails score(String compare, JsonNode truth, JsonNode prediction) {
    return new Scorer(instrument(compare, truth)).scoreWithDetails(truth, prediction).details();
  }

  public static double value(PageDetails page, String metric) {
    return page.metrics().get(metric).value();
  }

  /** Each finding as "kind [truth] [prediction] field". */
  public static List<String> findings(PageDetails page) {
    return page.findings().stream()
        .map(
            f ->
                f.kind()
                    + " "
                    + f.truth()
                    + " "
                    + f.prediction()
                    + (f.field() == null ? "" : " " + f.field()))
        .toList();
  }
}
