package org.remblai.extractor.tagger;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Numerals;

/**
 * How each decimal amount of a page stands among the others: a total is large, and often repeated.
 */
final class Amounts {
  private final long[] standing;

  Amounts(Tokens tokens) {
    standing = new long[tokens.size()];
    NavigableMap<BigDecimal, List<Range>> printed = new TreeMap<>(Comparator.reverseOrder());
    for (Matcher amount = Numerals.AMOUNT.matcher(tokens.passage().text()); amount.find(); ) {
      BigDecimal value = Numerals.parse(amount.group());
      if (value != null && value.scale() > 0) {
        printed
            .computeIfAbsent(value.abs(), unused -> new ArrayList<>())
            .add(new Range(tokens.at(amount.start()), tokens.at(amount.end())));
      }
    }
    int rank = 0;
    for (List<Range> runs : printed.values()) {
      rank++;
      for (Range run : runs) {
        int turn =
            (run.equals(runs.get(0)) ? 1 : 0) + (run.equals(runs.get(runs.size() - 1)) ? 2 : 0);
        // The token before is included, since it may be the currency.
        Arrays.fill(
            standing,
            Math.max(0, run.from() - 1),
            run.to(),
            Math.min(rank, 6) | Math.min(runs.size(), 5) << 8 | turn << 16);
      }
    }
  }

  /**
   * A byte each for its rank by size, its number of copies and its turn among them; 0 for no
   * amount.
   */
  long standing(int token) {
    return standing[token];
  }
}
