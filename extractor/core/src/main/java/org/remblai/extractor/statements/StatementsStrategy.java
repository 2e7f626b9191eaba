package org.remblai.extractor.statements;

import org.remblai.common.task.Task;
import org.remblai.extractor.method.Strategy;
import org.remblai.extractor.schema.ResultSchema;

/** PLACEHOLDER */
@SuppressWarnings("DoNotCallSuggester")
public final class StatementsStrategy {
  private StatementsStrategy() {}

  public static Strategy of(Task task, ResultSchema schema) {
    throw task.extract().get("strategy").complaint("is not available");
  }
}
