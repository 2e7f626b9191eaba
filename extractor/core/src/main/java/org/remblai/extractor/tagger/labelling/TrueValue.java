package org.remblai.extractor.tagger.labelling;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.remblai.common.document.FieldPath;
import org.remblai.common.field.Field;
import org.remblai.common.field.RecordFields;
import org.remblai.common.json.Pointers;
import org.remblai.common.schema.Shape;
import org.remblai.extractor.tagger.TaggedFields;

/**
 * A value of the truth that should be on its page.
 *
 * @param repeats whether it equals the value above, and its field may inherit that without printing
 *     it
 */
public record TrueValue(int slot, String pointer, JsonNode value, boolean repeats) {
  public String text() {
    return value.isNumber() ? value.decimalValue().toPlainString() : value.asText();
  }

  /** The values that a page's truth holds once, in the schema's order. */
  static List<TrueValue> once(TaggedFields slots, JsonNode truth) {
    return of(slots, slots.forms().once(), truth, "", List.of());
  }

  /** The values of each record of its list. */
  static List<List<TrueValue>> records(TaggedFields slots, JsonNode truth) {
    List<List<TrueValue>> records = new ArrayList<>();
    JsonNode list = truth.at(slots.forms().list());
    for (int i = 0; slots.forms().listed() && list.isArray() && i < list.size(); i++) {
      records.add(
          of(
              slots,
              slots.forms().record(),
              list.get(i),
              slots.forms().list() + "/" + i,
              i == 0 ? List.of() : records.get(i - 1)));
    }
    return records;
  }

  private static List<TrueValue> of(
      TaggedFields slots,
      RecordFields form,
      JsonNode record,
      String pointer,
      List<TrueValue> above) {
    List<TrueValue> wanted = new ArrayList<>();
    walk(
        form.shape(),
        FieldPath.ROOT,
        record,
        pointer,
        (path, at, value) -> {
          Field field = form.field(path);
          IntStream.range(0, slots.size())
              .filter(slot -> slots.field(slot).equals(field) && !field.isFixed(value))
              .forEach(
                  slot -> {
                    boolean repeats =
                        field.inheritance() == Field.Inheritance.ABOVE
                            && above.stream()
                                .anyMatch(other -> other.slot == slot && other.value.equals(value));
                    wanted.add(new TrueValue(slot, at, value, repeats));
                  });
        });
    return wanted;
  }

  private interface Visitor {
    void leaf(FieldPath path, String pointer, JsonNode value);
  }

  private static void walk(
      Shape shape, FieldPath path, JsonNode json, String pointer, Visitor visitor) {
    if (shape instanceof Shape.Group group) {
      group
          .members()
          .forEach(
              (key, member) ->
                  walk(
                      member,
                      path.child(key),
                      json.path(key),
                      Pointers.child(pointer, key),
                      visitor));
    } else if (shape instanceof Shape.ListOf list) {
      for (int i = 0; json.isArray() && i < json.size(); i++) {
        walk(list.item(), path, json.get(i), pointer + "/" + i, visitor);
      }
      if (!json.isArray()) {
        walk(list.item(), path, json, pointer, visitor);
      }
    } else if (!json.asText("").isBlank()) {
      visitor.leaf(path, pointer, json);
    }
  }
}
