package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.remblai.common.cutting.Entry;
import org.remblai.common.document.FieldPath;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.field.RecordFields;
import org.remblai.common.passage.Spread;

/**
 * Makes the records of one page from the values found in each entry, whatever found them. It adds
 * inherited and fixed values, applies the rewriting rules, and nests values as the schema does.
 */
public final class Assembler {
  private final RecordFields form;
  private final Spread spread;
  private final ItemGrouping items;
  private final Map<Field, List<PrintedValue>> above = new HashMap<>();
  private final Map<Field, List<PrintedValue>> ofPage = new HashMap<>();

  public Assembler(RecordFields form, Spread spread) {
    this(form, spread, ItemGrouping::atRepeatedFields);
  }

  public Assembler(RecordFields form, Spread spread, ItemGrouping items) {
    this.items = items;
    this.form = form;
    this.spread = spread;
  }

  /** The record of the next entry. Entries must come in their order. */
  public RecordDraft assemble(Entry entry, List<FieldValue> found) {
    List<FieldValue> values = new ArrayList<>();
    Map<FieldPath, JsonNode> fixed = new HashMap<>();
    Set<Field> open = new HashSet<>();
    boolean complete = true;
    for (Field field : form.fields()) {
      field.fixed(entry.text()).ifPresent(value -> fixed.put(field.path(), value));
      List<PrintedValue> own = new ArrayList<>();
      for (FieldValue value : found) {
        if (value.field().equals(field)) {
          own.add(value.value());
        }
      }
      List<PrintedValue> completed = inherit(field, entry, own);
      boolean filled = !completed.isEmpty() || fixed.containsKey(field.path());
      if (!filled && field.inheritsHeading() && !field.repeated() && entry.heading() == null) {
        open.add(field);
      }
      complete &= filled || !field.required() || open.contains(field);
      completed.forEach(value -> values.add(new FieldValue(field, value)));
    }
    values.sort(Comparator.comparingInt(filled -> filled.value().position()));
    boolean isRecord = complete && !(found.isEmpty() && fixed.isEmpty());
    if (isRecord) {
      remember(values);
    }
    Nesting nesting = new Nesting(fixed, items);
    JsonNode data = nesting.build(form.root(), "", values);
    return new RecordDraft(data, nesting.placed(), isRecord, open);
  }

  private List<PrintedValue> inherit(Field field, Entry entry, List<PrintedValue> own) {
    if (field.inheritance() == null) {
      return field.repeated() || own.isEmpty() ? own : own.subList(0, 1);
    }
    int start = entry.text().extent().from();
    List<PrintedValue> taken = List.of();
    if (field.inheritance() == Field.Inheritance.PAGE) {
      taken = ofPage.computeIfAbsent(field, unused -> field.spans(spread.page()));
    } else if (field.inheritsHeading() && own.isEmpty() && entry.heading() != null) {
      taken = field.inHeading(entry.heading());
    } else if (own.isEmpty() && field.inheritsWhenEmpty()) {
      taken = above.getOrDefault(field, List.of());
    }
    List<PrintedValue> values = new ArrayList<>();
    taken.forEach(value -> values.add(value.inheritedAt(start)));
    List<PrintedValue> last = above.getOrDefault(field, List.of());
    for (PrintedValue value : own) {
      if (!field.isDitto(value)) {
        values.add(value);
      } else if (!last.isEmpty()) {
        values.add(last.get(last.size() - 1).inheritedAt(value.position()));
      }
    }
    return field.repeated() || values.isEmpty() ? values : values.subList(0, 1);
  }

  private void remember(List<FieldValue> values) {
    for (Field field : form.fields()) {
      if (field.inheritance() == Field.Inheritance.ABOVE) {
        List<PrintedValue> own =
            values.stream()
                .filter(filled -> filled.field().equals(field))
                .map(FieldValue::value)
                .toList();
        if (!own.isEmpty()) {
          above.put(field, own);
        }
      }
    }
  }
}
