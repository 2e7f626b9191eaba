package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * A record that is not validated yet.
 *
 * @param values those that were read on the page, by JSON Pointer within the record
 */
public record Draft(JsonNode data, Map<String, Value> values) {}
