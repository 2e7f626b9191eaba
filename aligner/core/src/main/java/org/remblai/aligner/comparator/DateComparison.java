package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** Two dates are the same day, or not. What is no date is compared exactly. */
public final class DateComparison implements Comparison {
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
    return day == null ? exact.read(scalar) : day;
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (!(truth instanceof Day a && prediction instanceof Day b)) {
      return truth instanceof Text && prediction instanceof Text
          ? exact.quality(truth, prediction)
          : 0;
    }
    if (order == null && same(a, b, Day.Order.DMY) != same(a, b, Day.Order.MDY)) {
      throw askForOrder(field, a.ambiguous() ? a.text() : b.text());
    }
    return same(a, b, order == null ? Day.Order.DMY : order) ? 1 : 0;
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    boolean same = first.toString().equals(second.toString());
    return same ? first : new Text(first + " " + second, false);
  }

  private static boolean same(Day a, Day b, Day.Order order) {
    LocalDate first = a.in(order);
    LocalDate second = b.in(order);
    int years = first.getYear() - second.getYear();
    return first.getDayOfMonth() == second.getDayOfMonth()
        && first.getMonth() == second.getMonth()
        && (a.shortYear() || b.shortYear() ? years % 100 : years) == 0;
  }
}
