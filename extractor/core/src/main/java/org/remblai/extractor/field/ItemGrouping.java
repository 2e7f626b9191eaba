package org.remblai.extractor.field;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.remblai.common.field.Field;
import org.remblai.common.field.RecordFields;
import org.remblai.common.schema.Shape;

/** Groups the values of a list into its items. */
public interface ItemGrouping {
  /** The values of each item. Those given are in reading order. */
  List<List<FieldValue>> group(RecordFields.Part item, List<FieldValue> values);

  /** A new item begins when a field comes again that an item holds once. */
  static List<List<FieldValue>> atRepeatedFields(RecordFields.Part item, List<FieldValue> values) {
    List<List<FieldValue>> items = new ArrayList<>();
    Set<Field> held = new HashSet<>();
    for (FieldValue filled : values) {
      if (items.isEmpty() || (held.contains(filled.field()) && holdsOnce(item, filled.field()))) {
        items.add(new ArrayList<>());
        held.clear();
      }
      held.add(filled.field());
      items.get(items.size() - 1).add(filled);
    }
    return items;
  }

  /** Whether a field is within a part, and not in a list there. */
  static boolean holdsOnce(RecordFields.Part part, Field field) {
    return part.shape() instanceof Shape.Group
        ? part.parts().stream().anyMatch(member -> holdsOnce(member, field))
        : part.shape() instanceof Shape.Scalar && part.fields().contains(field);
  }
}
