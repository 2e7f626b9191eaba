package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.assessment.grounding.Located;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Pointers;
import org.remblai.common.passage.Range;

/** The truth or the prediction of a page, with each value traced to it. */
final class TracedDocument {
  private static final Pattern INDEX = Pattern.compile("/\\d+(?=/|$)");

  private final Instrument instrument;
  private final Map<String, TracedValue> values = new LinkedHashMap<>();
  private final IdentityHashMap<JsonNode, String> pointers = new IdentityHashMap<>();
  private final IdentityHashMap<JsonNode, List<TracedValue>> byRecord = new IdentityHashMap<>();
  private final Map<String, List<Set<FieldPath>>> itemsByList = new HashMap<>();
  private final RecordLocator locator;

  /** The grounding tells which values a page could print: not those that the task fixes. */
  TracedDocument(Instrument instrument, JsonNode document, Grounding grounding, PageSearch page) {
    this.instrument = instrument;
    Set<String> printable =
        grounding.located().stream().map(Located::pointer).collect(Collectors.toSet());
    collect(document, "", FieldPath.ROOT, "", "");
    values.keySet().retainAll(printable);
    locator = new RecordLocator(page, List.copyOf(values.values()));
  }

  /** The compared values of a record, which must be a node of the document itself. */
  List<TracedValue> of(JsonNode record) {
    return byRecord.computeIfAbsent(
        record,
        unused -> {
          List<TracedValue> compared = new ArrayList<>();
          boolean whole = record.isValueNode() || instrument.comparator(FieldPath.ROOT) != null;
          compared(record, pointers.getOrDefault(record, ""), FieldPath.ROOT, whole, compared);
          return compared;
        });
  }

  Collection<TracedValue> values() {
    return values.values();
  }

  /** The fields of each item of the list that a value, of any document, is in. */
  List<Set<FieldPath>> fieldsOfItemsLike(TracedValue like) {
    return itemsByList.computeIfAbsent(
        INDEX.matcher(like.item).replaceAll("/"), this::fieldsOfItems);
  }

  private List<Set<FieldPath>> fieldsOfItems(String list) {
    Map<String, Set<FieldPath>> items = new HashMap<>();
    for (TracedValue value : values.values()) {
      for (String item = value.item; !item.isEmpty(); item = Pointers.parent(item)) {
        if (INDEX.matcher(item).replaceAll("/").equals(list)) {
          items.computeIfAbsent(item, key -> new HashSet<>()).add(value.field);
        }
      }
    }
    return List.copyOf(items.values());
  }

  boolean isMostlyPrinted() {
    return 2 * values().stream().filter(TracedValue::isOnThePage).count() >= values.size();
  }

  /** All the values that the page has in one field. */
  List<TracedValue> inField(FieldPath field) {
    return values.values().stream().filter(value -> value.field.equals(field)).toList();
  }

  /** Whether a value of this document stands where that of another does. */
  boolean claims(TracedValue other) {
    return other.places.stream().anyMatch(locator::holds);
  }

  boolean claims(Range range) {
    return locator.holds(range);
  }

  /** Whether a value of another document stands where one of this should be. */
  boolean hasRoomFor(TracedValue own, TracedValue other) {
    return other.overlaps(locator.room(own));
  }

  private void collect(JsonNode node, String pointer, FieldPath field, String record, String item) {
    pointers.putIfAbsent(node, pointer);
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      String at = pointer + "/" + i;
      boolean listed = node.get(i).isContainerNode();
      collect(node.get(i), at, field, listed && record.isEmpty() ? at : record, listed ? at : item);
    }
    node.forEachEntry(
        (key, member) ->
            collect(member, Pointers.child(pointer, key), field.child(key), record, item));
    if (node.isValueNode()) {
      values.put(pointer, new TracedValue(node, field, record, item));
    }
  }

  private void compared(
      JsonNode node, String pointer, FieldPath field, boolean counts, List<TracedValue> into) {
    TracedValue value = values.get(pointer);
    if (value != null && counts) {
      into.add(value);
    }
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      compared(node.get(i), pointer + "/" + i, field, counts, into);
    }
    node.forEachEntry(
        (key, member) ->
            compared(
                member,
                Pointers.child(pointer, key),
                field.child(key),
                instrument.comparator(field.child(key)) != null,
                into));
  }
}
