package org.remblai.assessment.signal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.FieldSignals;

/** Sums up the values that one field has on a page. */
final class FieldValues {
  /** Beyond its first few symbols, nearly every text has a shape of its own. */
  private static final int SHAPE_SYMBOLS = 8;

  private static final double LARGEST_NUMBER = 1e15;

  private final Mean confidence = new Mean();
  private final Mean grounding = new Mean();
  private final Map<String, Integer> shapes = new HashMap<>();
  private int filled;
  private int lastRecord = -1;
  private int texts;
  private int characters;
  private int digits;
  private int capitals;
  private int marks;
  private int numbers;
  private double logarithms;
  private int hash;
  private final LetterPairs pairs;
  int words;
  int garbledWords;

  /** The pairs are those of the whole page, which its fields share. */
  FieldValues(LetterPairs pairs) {
    this.pairs = pairs;
  }

  /**
   * Adds a value that is not empty.
   *
   * @param record the number of the record that holds it; it never falls from call to call
   */
  void add(JsonNode value, int record, @Nullable Double rated, @Nullable Boolean grounded) {
    filled += record == lastRecord ? 0 : 1;
    lastRecord = record;
    confidence.add(rated);
    if (grounded != null) {
      grounding.add(grounded ? 1.0 : 0.0);
    }
    hash = 31 * hash + value.hashCode();
    String shape = value.isNumber() ? number(value.doubleValue()) : text(value.asText());
    shapes.merge(shape, 1, Integer::sum);
  }

  FieldSignals signals(int records) {
    double logarithm = logarithms / Math.max(1, numbers);
    return new FieldSignals(
        Mean.rounded(Math.min(1, (double) filled / records)),
        confidence.value(),
        grounding.value(),
        Mean.ratio(characters, texts),
        Mean.ratio(digits, characters),
        Mean.ratio(capitals, characters),
        Mean.ratio(marks, characters),
        numbers == 0
            ? null
            : Mean.rounded(Math.copySign(Math.expm1(Math.abs(logarithm)), logarithm)),
        Collections.max(
                shapes.entrySet(),
                Map.Entry.<String, Integer>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .getKey(),
        (hash * 0x9E3779B1) >>> 16);
  }

  private String number(double value) {
    numbers++;
    logarithms += Math.copySign(Math.log1p(Math.min(LARGEST_NUMBER, Math.abs(value))), value);
    return value < 0 ? "negative number" : value == 0 ? "zero" : "number";
  }

  /** Counts a text's characters and words, and gives its shape. */
  private String text(String text) {
    texts++;
    StringBuilder shape = new StringBuilder();
    int previous = ' ';
    boolean garbled = false;
    for (int i = 0; i < text.length(); ) {
      int character = text.codePointAt(i);
      i += Character.charCount(character);
      int symbol = symbol(character);
      characters++;
      switch (symbol) {
        case '9' -> digits++;
        case 'A' -> capitals++;
        case 'a', ' ' -> {}
        default -> marks++;
      }
      pairs.add(
          symbol == 'A' || symbol == 'a'
              ? Character.toLowerCase(character)
              : symbol == '9' ? '9' : ' ');
      if (previous == ' ' && symbol != ' ') {
        words++;
        garbled = false;
      } else if (!garbled && clash(previous, symbol)) {
        garbledWords++;
        garbled = true;
      }
      if (symbol != previous && shape.length() < SHAPE_SYMBOLS) {
        shape.appendCodePoint(symbol);
      }
      previous = symbol;
    }
    pairs.add(' ');
    return shape.toString().strip();
  }

  /** Whether two neighbours in a word look like a misreading, as in "c0mme" or "maiSon". */
  private static boolean clash(int first, int second) {
    return first == 'a' ? second == 'A' || second == '9' : first == '9' && second == 'a';
  }

  private static int symbol(int character) {
    if (Character.isLetter(character)) {
      return Character.isUpperCase(character) ? 'A' : 'a';
    }
    if (Character.isDigit(character)) {
      return '9';
    }
    return switch (Character.getType(character)) {
      case Character.SPACE_SEPARATOR, Character.CONTROL, Character.LINE_SEPARATOR -> ' ';
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> 'a';
      case Character.SURROGATE -> '?';
      default -> character;
    };
  }
}
