package org.remblai.extractor.field;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;
import org.remblai.common.text.Spelling;
import org.remblai.extractor.schema.Shape;

/** The fields of a record, in the schema's order. */
public final class Form {
  private final Shape shape;
  private final Map<FieldPath, Field> fields = new LinkedHashMap<>();

  /** {@code rules} holds the task's rules by field, as {@code addresses.street}. */
  public Form(Shape shape, Settings rules) {
    this.shape = shape;
    collect(shape, FieldPath.ROOT, false, rules);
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

  private void collect(Shape at, FieldPath path, boolean repeated, Settings rules) {
    if (at instanceof Shape.Scalar scalar) {
      fields.put(path, new Field(path, scalar, repeated, rules.get(path.toString())));
    } else if (at instanceof Shape.ListOf list) {
      collect(list.item(), path, true, rules);
    } else if (at instanceof Shape.Group group) {
      group.members().forEach((key, member) -> collect(member, path.child(key), repeated, rules));
    }
  }
}
