package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.remblai.common.document.DocumentLimits;
import org.remblai.common.document.Nfc;

/** The scalars of a JSON value, and their text. */
public final class Scalars {
  private static final Pattern DECIMAL = Pattern.compile("-?(?:0|[1-9]\\d*+)\\.\\d++");
  private static final int PLAIN_DIGITS = 100;

  private Scalars() {}

  /** Visits every scalar at or below {@code node} that is not null, in order. */
  public static void forEach(JsonNode node, Consumer<JsonNode> action) {
    forEach(node, action, 1);
  }

  private static void forEach(JsonNode node, Consumer<JsonNode> action, int depth) {
    if (node.isContainerNode()) {
      DocumentLimits.checkDepth(depth);
      DocumentLimits.checkList(node.size());
      node.forEach(child -> forEach(child, action, depth + 1));
    } else if (!node.isNull() && !node.isMissingNode()) {
      action.accept(node);
    }
  }

  /** A scalar's text, in NFC; that of null is empty. */
  public static String text(JsonNode scalar) {
    if (scalar.isNull()) {
      return "";
    }
    if (scalar.isBigDecimal() && Math.abs(scalar.decimalValue().scale()) < PLAIN_DIGITS) {
      return scalar.decimalValue().toPlainString();
    }
    String text = scalar.asText();
    DocumentLimits.checkText(text);
    return Nfc.of(text);
  }

  /** Whether a text starts as 00123 does, and so is a code and no amount. */
  public static boolean isZeroLed(String text) {
    return text.length() > 1 && text.startsWith("0") && Character.isDigit(text.charAt(1));
  }

  /** Drops the zeros that end a decimal: 8.50 is 8.5, and 8.0 is 8. Other text is left alone. */
  static String shortest(String text) {
    if (text.isEmpty() || !text.endsWith("0") || !DECIMAL.matcher(text).matches()) {
      return text;
    }
    int end = text.length();
    while (text.charAt(end - 1) == '0') {
      end--;
    }
    return text.substring(0, text.charAt(end - 1) == '.' ? end - 1 : end);
  }
}
