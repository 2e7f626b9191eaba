package org.remblai.common.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Spelling;

/**
 * The schema of one page's result.
 *
 * @param reduced as {@link Grammar} gives it
 * @param records where the list of records is; null when the document is one record
 */
public record ResultSchema(
    Validator validator, JsonNode reduced, Shape shape, @Nullable FieldPath records) {

  public static ResultSchema of(Task task) {
    if (!task.schema().present()) {
      throw task.schema()
          .complaint("is missing, and extraction needs it; `remblai init` writes one");
    }
    Validator validator = Validator.checked(task.schema());
    JsonNode reduced = Grammar.of(task.schema());
    Shape shape = Shape.of(reduced);
    return new ResultSchema(
        validator, reduced, shape, records(task.compare().get("records"), shape));
  }

  /** The shape of a record. */
  public Shape record() {
    Shape at = shape;
    for (String key : records == null ? List.<String>of() : records.keys()) {
      at = requireNonNull(((Shape.Group) at).members().get(key));
    }
    return records == null ? at : ((Shape.ListOf) at).item();
  }

  /** The first list on the path that the comparison names, or else the only list of objects. */
  private static @Nullable FieldPath records(Settings named, Shape shape) {
    if (!named.present()) {
      List<FieldPath> lists = new ArrayList<>();
      lists(shape, FieldPath.ROOT, lists);
      return lists.size() == 1 ? lists.get(0) : null;
    }
    FieldPath path = FieldPath.parse(named.text());
    Shape at = shape;
    int depth = 0;
    for (; at instanceof Shape.Group group && depth < path.size(); depth++) {
      at = group.members().get(path.keys().get(depth));
      if (at == null) {
        throw named.complaint(
            "is not in the schema; "
                + Spelling.suggest(path.keys().get(depth), group.members().keySet()));
      }
    }
    return at instanceof Shape.ListOf ? path.head(depth) : null;
  }

  private static void lists(Shape shape, FieldPath path, List<FieldPath> found) {
    if (shape instanceof Shape.ListOf list && list.item() instanceof Shape.Group) {
      found.add(path);
    } else if (shape instanceof Shape.Group group) {
      group.members().forEach((key, member) -> lists(member, path.child(key), found));
    }
  }
}
