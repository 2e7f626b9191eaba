package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.remblai.common.field.PrintedValue;

/**
 * A record that is not validated yet.
 *
 * @param values those that were read on the page, by JSON Pointer within the record
 * @param isRecord false when its entry gave nothing, or lacks a required field
 */
public record RecordDraft(JsonNode data, Map<String, PrintedValue> values, boolean isRecord) {}
