package org.remblai.assessment.signal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.Located;
import org.remblai.common.document.FieldPath;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.Block;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Word;
import org.remblai.common.passage.Place;
import org.remblai.common.schema.Validator;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.task.Task;

/** Gives the signals of a page. It sees no truth. Any number of threads may share it. */
public final class SignalReader {
  private final @Nullable Validator schema;

  public SignalReader(Task task) {
    schema = validator(task);
  }

  /** Scoring has no other need of the schema, so one that cannot be used only loses its signal. */
  private static @Nullable Validator validator(Task task) {
    try {
      return task.schema().present() ? Validator.checked(task.schema()) : null;
    } catch (BadInputException unusable) {
      return null;
    }
  }

  /**
   * Reads one prediction.
   *
   * @param records where it holds its records
   * @param confidence by JSON Pointer, as is the grounding; either may be empty
   * @param agreement null unless a panel voted
   * @param page null when its OCR is not at hand
   */
  public PageSignals read(
      JsonNode data,
      FieldPath records,
      Map<String, Double> confidence,
      @Nullable Double agreement,
      Map<String, Located> grounding,
      @Nullable Page page) {
    DocumentFields fields = new DocumentFields(data, confidence, grounding);
    JsonNode held = records.in(data);
    boolean listed = held.isArray() || records.size() > 0;
    return new PageSignals(
        held.isArray() ? held.size() : held.isObject() ? 1 : 0,
        listed ? records.toString() : null,
        confidence(confidence, listed),
        probability(agreement),
        Mean.ratio(
            (double) grounding.values().stream().filter(value -> !value.flagged()).count(),
            grounding.size()),
        page == null ? null : claimed(page, grounding),
        page == null ? null : ocrConfidence(page),
        schema == null ? null : valid(schema, data, fields.values()),
        fields.garbled(),
        fields.letterVariety(),
        fields.repeated(),
        fields.lists(),
        fields.fields());
  }

  /** An import's confidence may be on any scale, such as a percentage, but is never infinite. */
  static @Nullable Double probability(@Nullable Double given) {
    return given != null && Math.abs(given) <= 1000 ? given : null;
  }

  /** Each record counts once, as it does in the metrics, however many values it has. */
  private static @Nullable Double confidence(Map<String, Double> confidence, boolean listed) {
    Map<String, Mean> records = new HashMap<>();
    confidence.forEach(
        (pointer, value) ->
            records
                .computeIfAbsent(listed ? firstItem(pointer) : "", record -> new Mean())
                .add(probability(value)));
    Mean mean = new Mean();
    records.values().forEach(record -> mean.add(record.value()));
    return mean.value();
  }

  /** The pointer up to the end of its first index; empty when it has none. */
  private static String firstItem(String pointer) {
    for (int i = 1; i < pointer.length(); i++) {
      if (pointer.charAt(i - 1) == '/' && Character.isDigit(pointer.charAt(i))) {
        int end = pointer.indexOf('/', i);
        return end < 0 ? pointer : pointer.substring(0, end);
      }
    }
    return "";
  }

  private static @Nullable Double claimed(Page page, Map<String, Located> grounding) {
    int length = page.text().codePointCount(0, page.text().length());
    BitSet claimed = new BitSet(length);
    for (Located value : grounding.values()) {
      for (Place place : value.places()) {
        if (place.page() == null && place.start() < place.end()) {
          claimed.set(place.start(), place.end());
        }
      }
    }
    return Mean.ratio(claimed.cardinality(), length);
  }

  /** A word with no confidence of its own has that of its line. */
  private static @Nullable Double ocrConfidence(Page page) {
    Mean mean = new Mean();
    for (Sheet sheet : page.sheets()) {
      for (Block block : sheet.blocks()) {
        for (Line line : block.lines()) {
          if (line.words().isEmpty()) {
            mean.add(share(line.confidence()));
          }
          for (Word word : line.words()) {
            mean.add(share(word.confidence() == null ? line.confidence() : word.confidence()));
          }
        }
      }
    }
    return mean.value();
  }

  private static @Nullable Double share(@Nullable Integer percent) {
    return percent == null ? null : percent / 100.0;
  }

  private static double valid(Validator schema, JsonNode data, int values) {
    int faults = schema.violations(data).size();
    return Mean.rounded(1 - (double) faults / Math.max(1, Math.max(values, faults)));
  }
}
