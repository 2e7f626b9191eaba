package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.ComparatorName;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.assessment.grounding.GroundingStatus;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.grounding.Omission;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.json.Pointers;
import org.remblai.common.page.Span;
import org.remblai.common.passage.Place;

/** The compared values of one document, each with its standing on the page. */
final class GroundedValues {
  private final Instrument instrument;
  private final Grounding grounding;
  private final Map<String, Located> located = new HashMap<>();
  private final IdentityHashMap<JsonNode, String> pointers = new IdentityHashMap<>();
  private final IdentityHashMap<JsonNode, List<GroundedValue>> byRecord = new IdentityHashMap<>();
  private final BitSet claimed = new BitSet();

  GroundedValues(Instrument instrument, JsonNode document, Grounding grounding) {
    this.instrument = instrument;
    this.grounding = grounding;
    Pointers.forEach(document, (pointer, node) -> pointers.putIfAbsent(node, pointer));
    for (Located value : grounding.located()) {
      located.put(value.pointer(), value);
      Span place = place(value);
      if (place != null && value.status() == GroundingStatus.GROUNDED) {
        claimed.set(place.start(), place.end());
      }
    }
  }

  /** Those of a page with no prediction. */
  static GroundedValues none(Instrument instrument) {
    return new GroundedValues(instrument, Json.object(), Grounding.NONE);
  }

  /** The values of a record, which must be a node of the document itself. */
  List<GroundedValue> of(JsonNode record) {
    return byRecord.computeIfAbsent(
        record,
        unused -> {
          List<GroundedValue> readings = new ArrayList<>();
          ComparatorName with = instrument.comparator(FieldPath.ROOT);
          read(
              record,
              pointers.getOrDefault(record, ""),
              FieldPath.ROOT,
              with == null && record.isValueNode() ? ComparatorName.EXACT : with,
              readings);
          return readings;
        });
  }

  /** Whether a value of this document stands where that of another does. */
  boolean claims(GroundedValue other) {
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

  /** {@code with} is null where nothing compares the field. */
  private void read(
      JsonNode node,
      String pointer,
      FieldPath field,
      @Nullable ComparatorName with,
      List<GroundedValue> into) {
    Located value = located.get(pointer);
    if (value != null && with != null) {
      into.add(new GroundedValue(field, node, standing(value, with), place(value)));
    }
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      read(node.get(i), pointer + "/" + i, field, with, into);
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      FieldPath below = field.child(member.getKey());
      read(
          member.getValue(),
          Pointers.child(pointer, member.getKey()),
          below,
          instrument.comparator(below),
          into);
    }
  }

  private static GroundedValue.Standing standing(Located value, ComparatorName with) {
    return switch (value.status()) {
      case UNGROUNDED ->
          with == ComparatorName.DATE
              ? GroundedValue.Standing.UNTRACEABLE
              : GroundedValue.Standing.ABSENT;
      case MISATTRIBUTED -> GroundedValue.Standing.ELSEWHERE;
      case GROUNDED, INHERITED ->
          value.approximate() ? GroundedValue.Standing.MISREAD : GroundedValue.Standing.PRINTED;
    };
  }

  private static @Nullable Span place(Located value) {
    Place first = value.places().isEmpty() ? null : value.places().get(0);
    return first == null || first.page() != null ? null : new Span(first.start(), first.end());
  }
}
