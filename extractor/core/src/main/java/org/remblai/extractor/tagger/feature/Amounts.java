package org.remblai.extractor.tagger.feature;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.token.Tokens;

/** How each decimal amount of a page stands among the others, by size and by number of copies. */
final class Amounts {
  /**
   * What a tagger file's weights take for an amount. It only makes a feature, and reads no value:
   * were it to follow the reader of values, a stored tagger would mark other words.
   */
  private static final Pattern LEARNT =
      Pattern.compile(
          "(?:(?<![\\p{L}\\p{Nd}-])[-\u2212])?"
              + "(?:\\p{Nd}{1,3}(?:[ .,'\u2019]\\p{Nd}{3}(?!\\p{Nd})){1,6}|\\p{Nd}+)(?:[.,]\\p{Nd}+)?");

  private static final Pattern THOUSANDS =
      Pattern.compile("[-\u2212]?(?!0)\\p{Nd}{1,3}([.,])\\p{Nd}{3}(\\1\\p{Nd}{3})*");
  private static final int LONGEST = 40;

  private final long[] standing;

  Amounts(Tokens tokens) {
    standing = new long[tokens.size()];
    NavigableMap<BigDecimal, List<Range>> printed = new TreeMap<>(Comparator.reverseOrder());
    for (Matcher amount = LEARNT.matcher(tokens.passage().text()); amount.find(); ) {
      BigDecimal value = decimal(amount.group());
      if (value != null) {
        printed
            .computeIfAbsent(value, unused -> new ArrayList<>())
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

  /** Its size, if it has decimals. */
  private static @Nullable BigDecimal decimal(String amount) {
    int mark = Math.max(amount.lastIndexOf('.'), amount.lastIndexOf(','));
    return mark < 0 || amount.length() > LONGEST || THOUSANDS.matcher(amount).matches()
        ? null
        : new BigDecimal(amount.replaceAll("\\P{Nd}", ""))
            .movePointLeft(amount.length() - mark - 1);
  }

  /**
   * A byte each for its rank by size, its number of copies and its turn among them; 0 for no
   * amount.
   */
  long standing(int token) {
    return standing[token];
  }
}
