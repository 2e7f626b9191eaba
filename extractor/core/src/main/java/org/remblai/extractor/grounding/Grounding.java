package org.remblai.extractor.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.remblai.common.measure.Fraction;

/**
 * How a page's data stands against the page itself, with no truth.
 *
 * @param values by JSON Pointer: each value's {@code status} and, unless it is ungrounded, its
 *     place
 * @param fractions {@code grounded_values}, {@code claimed_entries} and {@code claimed_numbers}
 */
public record Grounding(
    JsonNode values, List<Omission> omissions, Map<String, Fraction> fractions) {}
