package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.document.FieldPath;
import org.remblai.extractor.cutting.Entry;
import org.remblai.extractor.text.Spread;

/**
 * Makes the records of one page from the values found in each entry, whatever found them. It adds
 * inherited and fixed values, applies the rewriting rules, and nests values as the schema does.
 */
public final class Assembler {
  private final Form form;
  private final Spread spread;
  private final Map<Field, List<Value>> above = new HashMap<>();
  private final Map<Field, List<Value>> ofPage = new HashMap<>();

  public Assembler(Form form, Spread spread) {
    this.form = form;
    this.spread = spread;
  }

  /** The record of the next entry. Entries must come in their order. */
  public Draft assemble(Entry entry, List<Filled> found) {
    List<Filled> values = new ArrayList<>();
    Map<FieldPath, JsonNode> fixed = new HashMap<>();
    boolean complete = true;
    for (Field field : form.fields()) {
      field.fixed(entry.text()).ifPresent(value -> fixed.put(field.path(), value));
      List<Value> own = new ArrayList<>();
      for (Filled filled : found) {
        if (filled.field().equals(field)) {
          own.add(filled.value());
        }
      }
      List<Value> completed = inherit(field, entry, own);
      complete &= !field.required() || !completed.isEmpty() || fixed.containsKey(field.path());
      completed.forEach(value -> values.add(new Filled(field, value)));
    }
    values.sort(Comparator.comparingInt(filled -> filled.value().position()));
    boolean isRecord = complete && !(found.isEmpty() && fixed.isEmpty());
    if (isRecord) {
      remember(values);
    }
    Nesting nesting = new Nesting(fixed);
    JsonNode data = nesting.build(form.root(), "", values);
    return new Draft(data, nesting.placed(), isRecord);
  }

  private List<Value> inherit(Field field, Entry entry, List<Value> own) {
    if (field.inheritance() == null) {
      return field.repeated() || own.isEmpty() ? own : own.subList(0, 1);
    }
    int start = entry.text().extent().from();
    List<Value> taken = List.of();
    if (field.inheritance() == Field.Inheritance.PAGE) {
      taken = ofPage.computeIfAbsent(field, unused -> field.spans(spread.page()));
    } else if (field.inheritance() == Field.Inheritance.HEADING && entry.heading() != null) {
      taken = field.spans(entry.heading());
    } else if (own.isEmpty() && field.inheritsWhenEmpty()) {
      taken = above.getOrDefault(field, List.of());
    }
    List<Value> values = new ArrayList<>();
    taken.forEach(value -> values.add(value.inheritedAt(start)));
    List<Value> last = above.getOrDefault(field, List.of());
    for (Value value : own) {
      if (!field.isDitto(value)) {
        values.add(value);
      } else if (!last.isEmpty()) {
        values.add(last.get(last.size() - 1).inheritedAt(value.position()));
      }
    }
    return field.repeated() || values.isEmpty() ? values : values.subList(0, 1);
  }

  private void remember(List<Filled> values) {
    for (Field field : form.fields()) {
      if (field.inheritance() == Field.Inheritance.ABOVE) {
        List<Value> own =
            values.stream()
                .filter(filled -> filled.field().equals(field))
                .map(Filled::value)
                .toList();
        if (!own.isEmpty()) {
          above.put(field, own);
        }
      }
    }
  }
}
