package org.remblai.extractor.blame;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.instrument.With;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.page.Span;
import org.remblai.extractor.grounding.Grounding;
import org.remblai.extractor.grounding.Omission;

/** The compared values of one document, each with its standing on the page. */
final class Readings {
  private final Instrument instrument;
  private final Grounding grounding;
  private final IdentityHashMap<JsonNode, String> pointers = new IdentityHashMap<>();
  private final BitSet claimed = new BitSet();

  Readings(Instrument instrument, JsonNode document, Grounding grounding) {
    this.instrument = instrument;
    this.grounding = grounding;
    walk(
        document, "", FieldPath.ROOT, (node, pointer, path) -> pointers.putIfAbsent(node, pointer));
    for (JsonNode trace : grounding.values()) {
      Span place = place(trace);
      if (place != null && trace.path("status").asText().equals("grounded")) {
        claimed.set(place.start(), place.end());
      }
    }
  }

  /** Those of a page with no prediction. */
  static Readings none(Instrument instrument) {
    return new Readings(
        instrument, Json.object(), new Grounding(Json.object(), List.of(), Map.of()));
  }

  /** The values of a record, which must be a node of the document itself. */
  List<Reading> of(JsonNode record) {
    List<Reading> readings = new ArrayList<>();
    walk(
        record,
        pointers.getOrDefault(record, ""),
        FieldPath.ROOT,
        (node, pointer, field) -> {
          JsonNode trace = grounding.values().get(pointer);
          With with = instrument.comparator(field);
          if (trace != null && node.isValueNode() && (with != null || record.isValueNode())) {
            readings.add(new Reading(field, node, standing(trace, with), place(trace)));
          }
        });
    return readings;
  }

  /** Whether a value of this document stands where that of another does. */
  boolean claims(Reading other) {
    Span place = other.place();
    return place != null && !claimed.get(place.start(), place.end()).isEmpty();
  }

  /** What the page itself prints that this document likely lacks. */
  List<Omission> omissions() {
    return grounding.omissions().stream().filter(omission -> omission.page() == null).toList();
  }

  /** Whether the page was cut into entries, without which nothing shows as an omission. */
  boolean hasEntries() {
    return grounding.fractions().containsKey("claimed_entries");
  }

  private static Reading.Standing standing(JsonNode trace, @Nullable With with) {
    return switch (trace.path("status").asText()) {
      case "ungrounded" ->
          with == With.DATE ? Reading.Standing.UNTRACEABLE : Reading.Standing.ABSENT;
      case "misattributed" -> Reading.Standing.ELSEWHERE;
      default ->
          trace.path("approximate").asBoolean()
              ? Reading.Standing.MISREAD
              : Reading.Standing.PRINTED;
    };
  }

  private static @Nullable Span place(JsonNode trace) {
    return trace.has("start") && !trace.has("page")
        ? new Span(trace.path("start").asInt(), trace.path("end").asInt())
        : null;
  }

  private interface Visitor {
    void visit(JsonNode node, String pointer, FieldPath path);
  }

  private static void walk(JsonNode node, String pointer, FieldPath path, Visitor visitor) {
    visitor.visit(node, pointer, path);
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      walk(node.get(i), pointer + "/" + i, path, visitor);
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      String key = member.getKey();
      walk(
          member.getValue(),
          pointer + JsonPointer.empty().appendProperty(key),
          path.child(key),
          visitor);
    }
  }
}
