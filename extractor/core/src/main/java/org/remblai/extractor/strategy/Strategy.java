package org.remblai.extractor.strategy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.outcome.Calibrated;
import org.remblai.common.outcome.Headings;
import org.remblai.common.passage.Spread;
import org.remblai.extractor.prompt.PageQuestions;

/** A way to get a page's data. The method validates what it gives. */
public interface Strategy {
  /**
   * A page's data.
   *
   * @param values those whose place is known, by JSON Pointer
   * @param confidence the probability of those that have one
   */
  record Result(
      JsonNode data,
      Map<String, PrintedValue> values,
      Map<String, Double> confidence,
      @Nullable Calibrated calibrated,
      Headings headings) {
    public Result(JsonNode data, Map<String, PrintedValue> values) {
      this(data, values, Map.of(), null, Headings.NONE);
    }
  }

  /** Its definition version, which rises whenever the same task and model may give other data. */
  int version();

  /** How it decodes, for the scope. */
  JsonNode decoding();

  /** Whether it can do nothing with {@code --model none}. */
  boolean needsModel();

  /**
   * Reads one page.
   *
   * @throws org.remblai.extractor.prompt.PageFailedException if there is no result
   */
  Result extract(Spread spread, PageQuestions session);
}
