package org.remblai.common.field;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.remblai.common.document.FieldPath;
import org.remblai.common.schema.Shape;
import org.remblai.common.task.Settings;
import org.remblai.common.text.Spelling;
import org.remblai.common.value.Notation;

/** The fields of a record, in the schema's order. */
public final class RecordFields {
  /**
   * A part of the shape, with what every record would otherwise work out again.
   *
   * @param step its key, as a step of a JSON Pointer
   * @param parts an object's members, or a list's item
   * @param fields all those within it
   */
  public record Part(
      Shape shape, FieldPath path, String step, List<Part> parts, Set<Field> fields) {}

  private final Part root;
  private final Shape shape;
  private final Notation.ByField notations;
  private final Map<FieldPath, Field> fields = new LinkedHashMap<>();

  /** For fields whose values are not to be read from a page. */
  public RecordFields(Shape shape, Settings rules) {
    this(shape, rules, Notation.ByField.NONE);
  }

  /** {@code rules} holds the task's rules by field, as {@code addresses.street}. */
  public RecordFields(Shape shape, Settings rules, Notation.ByField notations) {
    this.notations = notations;
    this.shape = shape;
    root = collect(shape, FieldPath.ROOT, false, rules);
    List<String> names = fields.keySet().stream().map(FieldPath::toString).toList();
    rules
        .members()
        .forEach(
            (name, rule) -> {
              if (!names.contains(name)) {
                throw rule.complaint(
                    "is not a field of the schema; " + Spelling.suggest(name, names));
              }
            });
  }

  public Shape shape() {
    return shape;
  }

  public Collection<Field> fields() {
    return fields.values();
  }

  public Optional<Field> find(FieldPath path) {
    return Optional.ofNullable(fields.get(path));
  }

  public Field field(FieldPath path) {
    return find(path).orElseThrow();
  }

  public Part root() {
    return root;
  }

  private Part collect(Shape at, FieldPath path, boolean repeated, Settings rules) {
    List<Part> parts = new ArrayList<>();
    Set<Field> within = new HashSet<>();
    if (at instanceof Shape.Scalar scalar) {
      fields.put(
          path, new Field(path, scalar, repeated, rules.get(path.toString()), notations.at(path)));
      within.add(field(path));
    } else if (at instanceof Shape.ListOf list) {
      parts.add(collect(list.item(), path, true, rules));
    } else if (at instanceof Shape.Group group) {
      group
          .members()
          .forEach((key, member) -> parts.add(collect(member, path.child(key), repeated, rules)));
    }
    parts.forEach(part -> within.addAll(part.fields()));
    String step =
        path.size() == 0
            ? ""
            : JsonPointer.empty().appendProperty(path.keys().get(path.size() - 1)).toString();
    return new Part(at, path, step, parts, within);
  }
}
