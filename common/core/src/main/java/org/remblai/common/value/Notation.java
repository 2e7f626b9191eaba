package org.remblai.common.value;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;

/**
 * How a field's dates and amounts are written, as far as the task says so in {@code
 * compare.fields}. Extraction and grounding follow it, so that they read a page as scoring does.
 */
public record Notation(Day.@Nullable Order order, Amount.@Nullable Mark decimal) {
  public static final Notation UNSAID = new Notation(null, null);

  /** The orders that a task may name. An ISO day could not be told from one in any other. */
  private enum NamedOrder {
    DMY,
    MDY,
    YMD
  }

  /** The notations of a task's fields. */
  public record ByField(Map<FieldPath, Notation> said) {
    public static final ByField NONE = new ByField(Map.of());

    public static ByField of(Task task) {
      Map<FieldPath, Notation> said = new HashMap<>();
      task.compare()
          .get("fields")
          .members()
          .forEach((name, rule) -> said.put(FieldPath.parse(name), read(rule)));
      said.values().removeIf(UNSAID::equals);
      return new ByField(said);
    }

    /**
     * The task may name a field from the top of the page or from its record, and so may a caller.
     */
    public Notation at(FieldPath field) {
      Notation exact = said.isEmpty() ? UNSAID : said.get(field);
      if (exact != null) {
        return exact;
      }
      return said.entrySet().stream()
          .filter(rule -> endsWith(field, rule.getKey()) || endsWith(rule.getKey(), field))
          .min(Comparator.comparing(rule -> rule.getKey().toString()))
          .map(Map.Entry::getValue)
          .orElse(UNSAID);
    }

    /** The same in any run, for a scope's digest. */
    public String describe() {
      return said.entrySet().stream().map(Object::toString).sorted().toList().toString();
    }

    private static boolean endsWith(FieldPath path, FieldPath end) {
      return end.size() > 0
          && path.size() >= end.size()
          && path.after(path.head(path.size() - end.size())).equals(end);
    }
  }

  /** Reads the {@code order} and {@code decimal} of one field's rule. */
  public static Notation read(Settings rule) {
    if (!rule.json().isObject()) {
      return UNSAID;
    }
    Settings order = rule.get("order");
    Settings decimal = rule.get("decimal");
    return new Notation(
        order.present() ? Day.Order.valueOf(order.choice(NamedOrder.class).name()) : null,
        decimal.present() ? decimal.choice(Amount.Mark.class) : null);
  }
}
