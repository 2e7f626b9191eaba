package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.value.Day;

/** Two dates are the same day, or not. What is no date is compared exactly. */
public final class DateComparison implements Comparison {
  private record ComparedDay(Day day) implements ComparedValue {
    @Override
    public long fingerprint() {
      return new Text(day.text(), false).fingerprint();
    }

    @Override
    public String toString() {
      return day.text();
    }
  }

  private final String field;
  private final Comparison exact;
  private final Day.@Nullable Order order;

  /** Without an {@code order}, it refuses two dates whose equality depends on one. */
  public DateComparison(String field, Normalising normalising, Day.@Nullable Order order) {
    this.field = field;
    this.exact = TextComparison.exact(normalising);
    this.order = order;
  }

  public static BadInputException askForOrder(String field, String example) {
    return new BadInputException(
        "nothing in the truth tells whether %s is day or month first; in the task, set compare.fields.%s to {with: date, order: dmy} or mdy"
            .formatted(example, field));
  }

  @Override
  public ComparedValue read(JsonNode scalar) {
    Day day = Day.of(Normalising.DEFAULT.apply(scalar));
    Day read = day == null ? null : day.inCommonOrders();
    return read == null ? exact.read(scalar) : new ComparedDay(read);
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (!(truth instanceof ComparedDay first && prediction instanceof ComparedDay second)) {
      return truth instanceof Text && prediction instanceof Text
          ? exact.quality(truth, prediction)
          : 0;
    }
    Day a = first.day();
    Day b = second.day();
    if (order == null && a.isSameAs(b, Day.Order.DMY) != a.isSameAs(b, Day.Order.MDY)) {
      throw askForOrder(field, a.ambiguous() ? a.text() : b.text());
    }
    return a.isSameAs(b, order == null ? Day.Order.DMY : order) ? 1 : 0;
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    boolean same = first.toString().equals(second.toString());
    return same ? first : new Text(first + " " + second, false);
  }
}
