package org.remblai.assessment.grounding;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.value.Numerals;

/** A page made ready for searching, once for all the documents that are grounded on it. */
final class PageTextIndex {
  final Spread spread;
  final List<Range> entries;

  /** The page itself, and as much of the next as its last entry takes. */
  final Range extent;

  final String text;
  final FoldedText folded;
  private final List<Range> digits;
  private final Map<BigDecimal, List<Range>> numbers = new HashMap<>();
  private @Nullable EntryAssignment attribution;
  private @Nullable List<Numeral> numerals;

  /** There are no entries where the page is one record. */
  PageTextIndex(Spread spread, List<Range> entries) {
    this.spread = spread;
    this.entries = entries;
    extent =
        new Range(
            0,
            Math.max(
                spread.pageEnd(), entries.isEmpty() ? 0 : entries.get(entries.size() - 1).to()));
    text = extent.of(spread.text());
    folded = new FoldedText(text);
    digits = Numerals.runs(text);
    BitSet cents = new BitSet();
    for (Range amount : Numerals.compounds(text, digits)) {
      index(amount);
      cents.set(amount.from(), amount.to(), hasCents(amount.of(text)));
    }
    digits.stream().filter(run -> !cents.get(run.from())).forEach(this::index);
  }

  /** Where a number is printed. Signs are printed in too many ways to be held against it. */
  List<Range> places(BigDecimal number) {
    return numbers.getOrDefault(key(number), List.of());
  }

  EntryAssignment attribution() {
    if (attribution == null) {
      attribution = new EntryAssignment(folded, entries);
    }
    return attribution;
  }

  /** The runs of digits in the entries and between them. */
  List<Numeral> numerals() {
    if (numerals == null) {
      numerals = Numeral.of(spread, entries, digits);
    }
    return numerals;
  }

  private void index(Range range) {
    BigDecimal number = Numerals.parse(range.of(text));
    if (number != null) {
      numbers.computeIfAbsent(key(number), unused -> new ArrayList<>(2)).add(range);
    }
  }

  private static boolean hasCents(String amount) {
    return amount.endsWith(",00") || amount.startsWith(".", amount.length() - 3);
  }

  private static BigDecimal key(BigDecimal number) {
    return number.abs().stripTrailingZeros();
  }
}
