package org.remblai.extractor.field;

import java.util.ArrayList;
import java.util.List;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;

/** The values settled so far in an entry. A span serves one field. */
public final class Claims {
  private final List<FieldValue> filled = new ArrayList<>();

  public List<FieldValue> filled() {
    return filled;
  }

  public boolean has(Field field) {
    return filled.stream().anyMatch(held -> held.field().equals(field));
  }

  public void add(Field field, PrintedValue value) {
    if (field.repeated() || !has(field)) {
      filled.add(new FieldValue(field, value));
    }
  }

  /** Takes a pattern's matches, whatever other fields hold. */
  public void addMatches(Field field, List<PrintedValue> matches) {
    for (PrintedValue match : matches) {
      if (filled.stream()
          .noneMatch(held -> held.field().equals(field) && held.value().overlaps(match))) {
        add(field, match);
      }
    }
  }

  /**
   * The spans that nothing holds. Failing those, a required field takes one that is partly free.
   */
  public List<PrintedValue> free(Field field, List<PrintedValue> spans) {
    List<PrintedValue> free = spans.stream().filter(this::isFree).toList();
    return free.isEmpty() && field.required() && !has(field)
        ? spans.stream().filter(span -> !isCovered(span)).toList()
        : free;
  }

  /** What the no-model baseline takes: the first free span or, for a list, each that stays free. */
  public void addFirst(Field field, List<PrintedValue> spans) {
    free(field, spans).stream().findFirst().ifPresent(value -> add(field, value));
    if (field.repeated() && field.typed()) {
      for (PrintedValue span : spans) {
        if (isFree(span)) {
          add(field, span);
        }
      }
    }
  }

  /** Where the last value stands, or {@code otherwise}. */
  public int position(int otherwise) {
    return filled.isEmpty() ? otherwise : filled.get(filled.size() - 1).value().position();
  }

  private boolean isCovered(PrintedValue value) {
    return filled.stream()
        .flatMap(held -> held.value().ranges().stream())
        .anyMatch(range -> value.ranges().stream().allMatch(range::contains));
  }

  private boolean isFree(PrintedValue value) {
    return filled.stream().noneMatch(held -> held.value().overlaps(value));
  }
}
