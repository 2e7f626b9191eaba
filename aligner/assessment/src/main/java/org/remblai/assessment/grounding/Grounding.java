package org.remblai.assessment.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;

/** How a page's data stands against the page itself, with no truth. */
public final class Grounding {
  /** That of a page with no data. */
  public static final Grounding NONE = new Grounding(List.of(), List.of(), Map.of());

  private final List<Located> located;
  private final List<Omission> omissions;
  private final Map<String, Fraction> fractions;

  Grounding(List<Located> located, List<Omission> omissions, Map<String, Fraction> fractions) {
    this.located = located;
    this.omissions = omissions;
    this.fractions = fractions;
  }

  /** Every value that a page could print, in the document's order. */
  public List<Located> located() {
    return located;
  }

  /** The same as it is stored: each value's status and place, by JSON Pointer. */
  public JsonNode values() {
    ObjectNode values = Json.object();
    located.forEach(value -> values.set(value.pointer(), value.toJson()));
    return values;
  }

  public List<Omission> omissions() {
    return omissions;
  }

  /** {@code grounded_values}, {@code claimed_entries} and {@code claimed_numbers}. */
  public Map<String, Fraction> fractions() {
    return fractions;
  }
}
