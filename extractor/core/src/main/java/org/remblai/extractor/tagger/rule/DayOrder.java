package org.remblai.extractor.tagger.rule;

import static java.util.Objects.requireNonNull;
import static org.remblai.extractor.tagger.crf.Hashes.mix;

import com.fasterxml.jackson.databind.node.TextNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Day;
import org.remblai.common.value.Printed;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.feature.SpanFeatures;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * Reads a printed date as an ISO day. Where day and month could be swapped, the page's other dates
 * decide if they can. Otherwise the order is the one that the truth showed for dates of that shape
 * on pages with those words, so that each layout may have its own.
 */
public record DayOrder(Ranker ranker) {
  private static final List<Day.Order> ORDERS =
      List.of(Day.Order.DMY, Day.Order.MDY, Day.Order.YMD, Day.Order.YDM);
  private static final double KEPT = 0.5;
  private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
  private static final Pattern DIGIT = Pattern.compile("(?<!\\d)\\d{1,2}(?!\\d)");
  private static final Pattern YEAR = Pattern.compile("\\d{4}");

  /** The odds against the day between year and month, where the truth has shown nothing. */
  private static final double RARE = 0.2;

  /** A date of a page, and the day that the truth gives for it. */
  public record Example(Tokens tokens, Day printed, LocalDate day) {}

  public DayOrder {
    requireNonNull(ranker);
  }

  public static DayOrder learn(List<Example> examples, long seed) {
    List<Ranker.Example> choices = new ArrayList<>();
    for (Example example : examples) {
      Set<Integer> right = new HashSet<>();
      for (Day.Order order : orders(example.printed(), example.day())) {
        right.add(ORDERS.indexOf(order));
      }
      choices.add(new Ranker.Example(options(example.tokens(), example.printed()), right));
    }
    return new DayOrder(Ranker.fit(choices, KEPT, seed));
  }

  /** The orders in which a date is that day. */
  public static List<Day.Order> orders(Day printed, LocalDate day) {
    return ORDERS.stream().filter(order -> day.equals(printed.readings().get(order))).toList();
  }

  /** The orders that fit a date and all others of its shape on the page; failing any, its own. */
  public static Set<Day.Order> possible(Tokens tokens, Day printed) {
    Set<Day.Order> orders = EnumSet.copyOf(printed.readings().keySet());
    long shape = shape(printed);
    for (Printed<Day> other : tokens.days()) {
      if (shape(other.value()) == shape) {
        orders.retainAll(other.value().readings().keySet());
      }
    }
    return orders.isEmpty() ? EnumSet.copyOf(printed.readings().keySet()) : orders;
  }

  public ClassChoice.Chosen read(Tokens tokens, Day printed) {
    Set<Day.Order> orders = possible(tokens, printed);
    double[] odds =
        orders.size() == 1
            ? new double[] {1, 1, 1, 1}
            : ranker.probabilities(options(tokens, printed));
    Map<LocalDate, Double> days = new LinkedHashMap<>();
    for (Day.Order order : orders) {
      days.merge(
          printed.in(order),
          Double.MIN_NORMAL + odds[ORDERS.indexOf(order)] * (order == Day.Order.YDM ? RARE : 1),
          Double::sum);
    }
    Map.Entry<LocalDate, Double> best =
        Collections.max(days.entrySet(), Map.Entry.comparingByValue());
    return new ClassChoice.Chosen(
        TextNode.valueOf(best.getKey().toString()),
        best.getValue() / days.values().stream().mapToDouble(Double::doubleValue).sum());
  }

  private static List<long[]> options(Tokens tokens, Day printed) {
    long shape = shape(printed);
    long yearFirst = YEAR.matcher(printed.text()).lookingAt() ? 1 : 0;
    long[] words = SpanFeatures.of(tokens, new Range(0, tokens.own()));
    return ORDERS.stream()
        .map(
            order ->
                LongStream.concat(
                        LongStream.of(yearFirst),
                        Arrays.stream(words).map(word -> mix(shape, word)))
                    .map(key -> mix(ORDERS.indexOf(order), key))
                    .toArray())
        .toList();
  }

  /** That of "30/01/2015" is the hash of "9/9/y". */
  private static long shape(Day printed) {
    String text = LETTERS.matcher(printed.text()).replaceAll("a");
    return YEAR.matcher(DIGIT.matcher(text).replaceAll("9")).replaceAll("y").hashCode();
  }
}
