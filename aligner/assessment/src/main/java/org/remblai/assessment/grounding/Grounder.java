package org.remblai.assessment.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.cutting.Cutter;
import org.remblai.common.document.FieldPath;
import org.remblai.common.field.Field;
import org.remblai.common.field.RecordFields;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.RecordsPath;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Task;
import org.remblai.common.value.Notation;

/**
 * Traces every value of a prediction to the page, whatever made it. That a value is somewhere on
 * the page proves little, so each record is first given its own entry. It needs no truth and no
 * model, and is safe to share between threads.
 */
public final class Grounder {
  private final Cutter cutter;
  private final RecordsPath records;
  private final Notation.ByField notations;
  private final @Nullable RecordFields form;

  private Grounder(Task task) {
    cutter = new Cutter(task.extract().get("entries"));
    records = RecordsPath.of(task);
    notations = Notation.ByField.of(task);
    ResultSchema schema = records.schema();
    form = schema == null ? null : new RecordFields(schema.record(), task.extract().get("fields"));
  }

  /** Any task will do; {@code extract.entries} and {@code extract.fields} are used where given. */
  public static Grounder of(Task task) {
    return new Grounder(task);
  }

  /** Makes a page ready, with the start of its neighbour, where its last entry may go on. */
  public PageGrounder onPage(Spread spread) {
    return new PageGrounder(this, spread);
  }

  /** Grounds one document; see {@link PageGrounder#ground}. */
  public Grounding ground(Page page, @Nullable Page next, JsonNode data, @Nullable JsonNode known) {
    return onPage(new Spread(page, next)).ground(data, known);
  }

  /** Where a document lists its records; null when it is one itself. */
  @Nullable FieldPath records(JsonNode data) {
    return records.listIn(data);
  }

  public RecordsPath records() {
    return records;
  }

  List<Range> entries(Spread spread) {
    return cutter.cut(spread).stream().map(entry -> entry.text().extent()).toList();
  }

  /** Whether the task gives the value, so that no page need print it. */
  boolean isConstant(DocumentValue leaf) {
    return field(leaf).filter(field -> field.isConstant(leaf.value())).isPresent();
  }

  Notation notation(DocumentValue leaf) {
    return notations.at(leaf.field());
  }

  /** Whether the task's rules may make the value unlike what is printed. */
  boolean rewrites(DocumentValue leaf) {
    return field(leaf).filter(Field::rewrites).isPresent();
  }

  boolean inherits(DocumentValue leaf) {
    return field(leaf).map(Field::inheritance).isPresent();
  }

  private Optional<Field> field(DocumentValue leaf) {
    return form == null || leaf.record() == null ? Optional.empty() : form.find(leaf.field());
  }
}
