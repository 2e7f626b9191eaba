package org.remblai.common.value;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What stands on one side of an amount's digits: a sign, a bracket and a currency, in any order.
 */
final class Affixes {
  private static final int LONGEST_CURRENCY = 7;

  /** Where each stands in the text; -1 when there is none. */
  int minus = -1;

  int bracket = -1;
  int currency = -1;
  Set<String> currencies = Set.of();
  boolean percent;

  /** The index of the first character, going outwards, that is not part of them. */
  int edge;

  private final String text;
  private final int step;
  private final int limit;

  /**
   * Reads outwards from an index, leftwards if {@code step} is -1, and stops before {@code limit}.
   */
  Affixes(String text, int from, int step, int limit) {
    this.text = text;
    this.step = step;
    this.limit = limit;
    edge = from;
    for (int at = from; within(at); at = edge) {
      at += text.charAt(at) == ' ' || (text.charAt(at) == '\t' && step < 0) ? step : 0;
      int next = within(at) ? take(at) : at;
      if (next == at) {
        break;
      }
      edge = next;
    }
  }

  /**
   * Takes the affix at an index, and gives the index beyond it; the same index if there is none.
   */
  private int take(int at) {
    char c = text.charAt(at);
    if (c == '-' && minus < 0) {
      minus = at;
    } else if (c == (step < 0 ? '(' : ')') && bracket < 0) {
      bracket = at;
    } else if (c == '%') {
      percent = true;
    } else if (c != '+') {
      return takeCurrency(at);
    }
    return at + step;
  }

  private int takeCurrency(int at) {
    int start = step < 0 && text.charAt(at) == '.' ? at - 1 : at;
    int end = start;
    while (within(end) && Math.abs(end - start) <= LONGEST_CURRENCY && isOfName(text.charAt(end))) {
      end += step;
    }
    Set<String> named = named(start, end);
    if (named == null && end != start && Currencies.isSymbol(text.charAt(start))) {
      end = start + step;
      named = named(start, end);
    }
    // "f. 12" is a folio, and in "2 $30" the dollars are those of the next amount.
    if (named == null
        || (step < 0 && start - end == 1 && Character.toLowerCase(text.charAt(start)) == 'f')
        || (step > 0 && within(end) && Character.isDigit(text.charAt(end)))) {
      return at;
    }
    if (currency < 0 || (!named.isEmpty() && named.size() < currencies.size())) {
      currencies = named;
    }
    currency = start;
    return step > 0 && within(end) && text.charAt(end) == '.' ? end + 1 : end;
  }

  private @Nullable Set<String> named(int start, int end) {
    return start == end
        ? null
        : Currencies.namedBy(
            step < 0 ? text.substring(end + 1, start + 1) : text.substring(start, end));
  }

  private boolean within(int index) {
    return step < 0 ? index > limit : index < limit;
  }

  private static boolean isOfName(char c) {
    return Character.isLetter(c) || Currencies.isSymbol(c);
  }
}
