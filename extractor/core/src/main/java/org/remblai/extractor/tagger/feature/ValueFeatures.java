package org.remblai.extractor.tagger.feature;

import static java.util.Objects.requireNonNull;
import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;
import org.remblai.common.value.Printed;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * Whether a token is part of a day or of a decimal amount, and what arithmetic says of that amount:
 * that it is a product or a factor on its line, or a sum or a term on its page.
 */
final class ValueFeatures {
  /** Sums are looked for among pairs, so only on pages with at most this many different amounts. */
  private static final int MOST_AMOUNTS = 300;

  private static final int MOST_ON_A_LINE = 12;

  private enum Role {
    PRODUCT,
    FIRST_FACTOR,
    SECOND_FACTOR,
    SMALLER_FACTOR,
    LARGER_FACTOR,
    SUM,
    LARGER_TERM,
    SMALLER_TERM,
    SUM_OF_PRODUCTS,
    LARGEST_SUM,
    LARGER_TERM_OF_LARGEST,
    SMALLER_TERM_OF_LARGEST
  }

  private record Figure(Range run, int line, long cents, Set<Role> roles) {}

  private final long[][] features;

  ValueFeatures(Tokens tokens) {
    features = new long[tokens.size()][0];
    List<Figure> numbers = new ArrayList<>();
    for (Printed<Amount> amount : Amount.findAll(tokens.passage().withGaps())) {
      Range run = tokens.run(amount.range());
      long cents = Math.round(100 * Math.abs(amount.value().value().doubleValue()));
      if (run.length() > 0 && cents > 0 && cents < 1e15) {
        numbers.add(
            new Figure(run, tokens.printedLine(run.from()), cents, EnumSet.noneOf(Role.class)));
      }
    }
    numbers.stream()
        .collect(Collectors.groupingBy(Figure::line))
        .values()
        .forEach(ValueFeatures::findProducts);
    findSums(numbers);
    for (Figure number : numbers) {
      FeatureList list = new FeatureList();
      list.beginGroup(600);
      long[] roles = number.roles().stream().mapToLong(role -> role.name().hashCode()).toArray();
      list.addEach(roles);
      list.add(Arrays.hashCode(roles));
      describe(number.run(), list, 1);
    }
    List<Printed<Day>> days = tokens.days();
    for (int i = 0; i < days.size(); i++) {
      FeatureList list = new FeatureList();
      list.beginGroup(620);
      list.add(0);
      list.add(Math.min(i, 3));
      describe(tokens.run(days.get(i).range()), list, 2);
    }
  }

  void add(int token, FeatureList list) {
    list.addKeys(features[token]);
  }

  private void describe(Range run, FeatureList list, int kind) {
    for (int token = run.from(); token < run.to(); token++) {
      features[token] = Arrays.copyOf(list.toArray(), list.size() + 1);
      features[token][list.size()] = mix(640 + kind, token == run.from() ? 1 : 0);
    }
  }

  private static void findProducts(List<Figure> line) {
    for (int i = 0; i < line.size() && line.size() <= MOST_ON_A_LINE; i++) {
      for (int j = i + 1; j < line.size(); j++) {
        double product = line.get(i).cents() / 100.0 * line.get(j).cents();
        for (Figure other : line.subList(j + 1, line.size())) {
          if (Math.abs(other.cents() - product) <= 1) {
            other.roles().add(Role.PRODUCT);
            line.get(i).roles().add(Role.FIRST_FACTOR);
            line.get(j).roles().add(Role.SECOND_FACTOR);
            boolean rises = line.get(i).cents() < line.get(j).cents();
            line.get(rises ? i : j).roles().add(Role.SMALLER_FACTOR);
            line.get(rises ? j : i).roles().add(Role.LARGER_FACTOR);
          }
        }
      }
    }
  }

  private static void findSums(List<Figure> numbers) {
    NavigableMap<Long, Set<Role>> roles = new TreeMap<>();
    numbers.forEach(number -> roles.put(number.cents(), EnumSet.noneOf(Role.class)));
    long products =
        numbers.stream()
            .filter(number -> number.roles().contains(Role.PRODUCT))
            .mapToLong(Figure::cents)
            .sum();
    roles.getOrDefault(products, new HashSet<>()).add(Role.SUM_OF_PRODUCTS);
    boolean largest = true;
    for (long sum : roles.size() <= MOST_AMOUNTS ? roles.descendingKeySet() : Set.<Long>of()) {
      for (long term : roles.headMap((sum + 1) / 2).keySet()) {
        if (roles.containsKey(sum - term)) {
          note(roles, sum, largest, Role.SUM, Role.LARGEST_SUM);
          note(roles, sum - term, largest, Role.LARGER_TERM, Role.LARGER_TERM_OF_LARGEST);
          note(roles, term, largest, Role.SMALLER_TERM, Role.SMALLER_TERM_OF_LARGEST);
        }
      }
      largest &= !requireNonNull(roles.get(sum)).contains(Role.SUM);
    }
    numbers.forEach(number -> number.roles().addAll(roles.get(number.cents())));
  }

  private static void note(
      Map<Long, Set<Role>> roles, long cents, boolean largest, Role role, Role ifLargest) {
    requireNonNull(roles.get(cents)).addAll(largest ? List.of(role, ifLargest) : List.of(role));
  }
}
