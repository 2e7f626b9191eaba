package org.remblai.aligner.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Digits;
import org.remblai.common.value.Printed;

/** The numbers and codes of a text, which embeddings cannot tell apart: 12 from 21, or O from 0. */
public final class Codes {
  private static final Pattern WORD =
      Pattern.compile("(?:(?<!\\S)-(?=\\d))?[\\p{L}\\p{N}]+(?:(?<=\\d)\\.\\d+)?");
  private static final Pattern ORDINAL =
      Pattern.compile("(\\d+)(?:er|[eè]?re|[eè]?me|e|st|nd|rd|th)");
  private static final Pattern ROMAN = Pattern.compile("([IVX]+)(?:er|[eè]me|e)?|([ivx]{2,})");
  private static final List<String> UNITS =
      List.of("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX");
  private static final List<String> NUMERALS =
      IntStream.range(0, 40).mapToObj(n -> "X".repeat(n / 10) + UNITS.get(n % 10)).toList();

  private Codes() {}

  /**
   * Each word with a digit, and each Roman numeral to XXXIX, in their order. An ordinal stands as
   * its number, so that "XIXe" equals "19th". A lone I counts only at the end, where it is no
   * pronoun.
   */
  public static List<String> in(String printed) {
    String text = withPlainAmounts(printed);
    List<String> codes = new ArrayList<>();
    for (Matcher words = WORD.matcher(text); words.find(); ) {
      String word = words.group();
      Matcher roman = ROMAN.matcher(word);
      if (Digits.occurIn(word)) {
        Matcher ordinal = ORDINAL.matcher(word);
        codes.add(ordinal.matches() ? ordinal.group(1) : word.replaceFirst("^0(\\d)$", "$1"));
      } else if (roman.matches() && (!word.equals("I") || words.end() == text.length())) {
        int number =
            NUMERALS.indexOf(roman.group(roman.group(1) == null ? 2 : 1).toUpperCase(Locale.ROOT));
        if (number > 0) {
          codes.add(Integer.toString(number));
        }
      }
    }
    return codes;
  }

  /** "1 000" and "1,000" become "1000", and "1,5" becomes "1.5". */
  private static String withPlainAmounts(String text) {
    StringBuilder plain = new StringBuilder();
    int from = 0;
    for (Printed<Amount> amount :
        Digits.occurIn(text) ? Amount.findAll(text) : List.<Printed<Amount>>of()) {
      String digits = amount.range().of(text);
      if (digits.matches("\\d+(\\D\\d+)+")) {
        Amount value = amount.value();
        plain
            .append(text, from, amount.range().from())
            .append(value.ifPoint().max(value.ifComma()).stripTrailingZeros().toPlainString());
        from = amount.range().to();
      }
    }
    return plain.append(text, from, text.length()).toString();
  }
}
