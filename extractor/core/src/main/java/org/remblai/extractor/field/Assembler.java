package org.remblai.extractor.field;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.extractor.cutting.Entry;
import org.remblai.extractor.schema.Shape;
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
      List<Value> own =
          found.stream().filter(filled -> filled.field().equals(field)).map(Filled::value).toList();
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
    JsonNode data = nesting.build(form.shape(), FieldPath.ROOT, JsonPointer.empty(), values);
    return new Draft(data, nesting.placed, isRecord);
  }

  private List<Value> inherit(Field field, Entry entry, List<Value> own) {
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
    above.putAll(
        values.stream()
            .collect(
                Collectors.groupingBy(
                    Filled::field, Collectors.mapping(Filled::value, Collectors.toList()))));
  }

  /** Lays values out in the schema's shape. */
  private static final class Nesting {
    private final Map<FieldPath, JsonNode> fixed;
    private final Map<String, Value> placed = new LinkedHashMap<>();

    Nesting(Map<FieldPath, JsonNode> fixed) {
      this.fixed = fixed;
    }

    JsonNode build(Shape shape, FieldPath path, JsonPointer pointer, List<Filled> values) {
      JsonNode constant = fixed.get(path);
      if (constant != null) {
        return constant;
      }
      if (shape instanceof Shape.Group group) {
        return object(group, path, pointer, values);
      }
      if (shape instanceof Shape.ListOf list) {
        return array(list, path, pointer, values);
      }
      if (values.isEmpty()) {
        Shape.Scalar type = (Shape.Scalar) shape;
        boolean text = type.kind() == Shape.Kind.STRING && type.choices().isEmpty();
        return text && !type.nullable() ? TextNode.valueOf("") : NullNode.getInstance();
      }
      placed.put(pointer.toString(), values.get(0).value());
      return values.get(0).field().rewritten(values.get(0).value());
    }

    private JsonNode object(
        Shape.Group group, FieldPath path, JsonPointer pointer, List<Filled> values) {
      ObjectNode object = Json.object();
      for (Map.Entry<String, Shape> member : group.members().entrySet()) {
        String key = member.getKey();
        FieldPath below = path.child(key);
        List<Filled> own =
            values.stream().filter(filled -> filled.field().path().startsWith(below)).toList();
        JsonNode value = build(member.getValue(), below, pointer.appendProperty(key), own);
        boolean nullable = member.getValue() instanceof Shape.Scalar scalar && scalar.nullable();
        boolean empty =
            own.isEmpty() && fixed.keySet().stream().noneMatch(p -> p.startsWith(below));
        if (!empty || nullable || group.required().contains(key) || value.isArray()) {
          object.set(key, value);
        }
      }
      return object;
    }

    private JsonNode array(
        Shape.ListOf list, FieldPath path, JsonPointer pointer, List<Filled> values) {
      ArrayNode array = Json.MAPPER.createArrayNode();
      Set<JsonNode> seen = new HashSet<>();
      for (List<Filled> item : items(list.item(), path, values)) {
        if (!list.distinct()
            || seen.add(new Nesting(fixed).build(list.item(), path, pointer, item))) {
          array.add(build(list.item(), path, pointer.appendIndex(array.size()), item));
        }
      }
      return array;
    }

    /** In reading order, a new item begins when a field comes again that an item holds once. */
    private static List<List<Filled>> items(Shape item, FieldPath path, List<Filled> values) {
      List<List<Filled>> items = new ArrayList<>();
      Set<Field> held = new HashSet<>();
      for (Filled filled : values) {
        if (items.isEmpty()
            || (held.contains(filled.field())
                && isSingle(item, filled.field().path().after(path)))) {
          items.add(new ArrayList<>());
          held.clear();
        }
        held.add(filled.field());
        items.get(items.size() - 1).add(filled);
      }
      return items;
    }

    private static boolean isSingle(Shape item, FieldPath path) {
      Shape at = item;
      for (String key : path.keys()) {
        at = at instanceof Shape.Group group ? group.members().get(key) : at;
      }
      return at instanceof Shape.Scalar;
    }
  }
}
