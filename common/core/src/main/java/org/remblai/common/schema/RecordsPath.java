package org.remblai.common.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Spelling;

/**
 * Says where a page lists its records, for extraction, grounding, the editor, the views and the
 * export alike. The task's {@code compare.records} decides. Without it, the records are the only
 * list of objects in the schema or, where no schema is at hand, in the document. A page with
 * several such lists, or none, is itself one record.
 */
public final class RecordsPath {
  private static final FieldPath STATEMENTS = FieldPath.ROOT.child("statements");

  private final @Nullable FieldPath named;
  private final @Nullable ResultSchema schema;

  private RecordsPath(@Nullable FieldPath named, @Nullable ResultSchema schema) {
    this.named = named;
    this.schema = schema;
  }

  /** Any task will do. Its schema counts only if it also extracts by that schema. */
  public static RecordsPath of(Task task) {
    Settings named = task.compare().get("records");
    boolean extracts =
        task.schema().present()
            && task.extract().present()
            && !task.extract().get("strategy").text("").equals("statements");
    return new RecordsPath(
        named.present() ? FieldPath.parse(named.text()) : null,
        extracts ? ResultSchema.of(task) : null);
  }

  /** The schema that the records were extracted by, if any. */
  public @Nullable ResultSchema schema() {
    return schema;
  }

  /** The path of a document's records, which is the root when it is one record or a bare list. */
  public FieldPath in(JsonNode document) {
    return named != null ? named : requireNonNullElse(listIn(document), FieldPath.ROOT);
  }

  /** The path of the list that holds a document's records; null when it is one record. */
  public @Nullable FieldPath listIn(JsonNode document) {
    if (schema != null) {
      return schema.records();
    }
    if (named != null) {
      return named.size() > 0 || document.isArray() ? named : null;
    }
    return onlyListIn(document);
  }

  /** The same with no task. A list of anything counts where it is all that the document holds. */
  public static @Nullable FieldPath onlyListIn(JsonNode document) {
    if (document.isArray()) {
      return FieldPath.ROOT;
    }
    if (STATEMENTS.in(document).isArray()) {
      return STATEMENTS;
    }
    if (document.size() == 1 && document.valueStream().allMatch(JsonNode::isArray)) {
      return FieldPath.ROOT.child(document.fieldNames().next());
    }
    List<FieldPath> lists = new ArrayList<>();
    collect(document, FieldPath.ROOT, lists);
    return only(lists);
  }

  /** The same for a schema: the first list on the named path, or else its only list of objects. */
  static @Nullable FieldPath listIn(Shape shape, Settings named) {
    if (!named.present()) {
      List<FieldPath> lists = new ArrayList<>();
      collect(shape, FieldPath.ROOT, lists);
      return only(lists);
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

  private static @Nullable FieldPath only(List<FieldPath> lists) {
    return lists.size() == 1 ? lists.get(0) : null;
  }

  private static void collect(JsonNode json, FieldPath path, List<FieldPath> lists) {
    if (json.path(0).isObject()) {
      lists.add(path);
    }
    json.forEachEntry((key, member) -> collect(member, path.child(key), lists));
  }

  private static void collect(Shape shape, FieldPath path, List<FieldPath> lists) {
    if (shape instanceof Shape.ListOf list && list.item() instanceof Shape.Group) {
      lists.add(path);
    } else if (shape instanceof Shape.Group group) {
      group.members().forEach((key, member) -> collect(member, path.child(key), lists));
    }
  }
}
