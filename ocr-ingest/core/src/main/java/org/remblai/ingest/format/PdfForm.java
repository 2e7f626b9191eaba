package org.remblai.ingest.format;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.Columns.Token;

/** What was filled in on a PDF's page: the values of its fields, and text typed over it. */
final class PdfForm {
  /** The flags of ISO 32000, tables 226 and 228. */
  private static final int PASSWORD = 1 << 13;

  private static final int PUSH_BUTTON = 1 << 16;

  /** The height that a value is taken to have: ten points. */
  private static final double HEIGHT = 10 * PdfSheet.PER_POINT;

  private static final int DEEPEST_FIELD = 32;

  private PdfForm() {}

  /**
   * Adds each value to the line that it stands on, or else under the line above it.
   *
   * @param onSheet from the page's own coordinates to those of the boxes
   */
  static void fill(List<List<Token>> lines, PDPage page, AffineTransform onSheet)
      throws IOException {
    for (PDAnnotation annotation : page.getAnnotations()) {
      if (annotation.getRectangle() != null && !annotation.isHidden() && !annotation.isNoView()) {
        Rectangle2D field =
            annotation.getRectangle().toGeneralPath().createTransformedShape(onSheet).getBounds2D();
        List<String> values = value(annotation).lines().filter(line -> !line.isBlank()).toList();
        double top =
            field.getHeight() < 3 * HEIGHT && values.size() == 1
                ? field.getCenterY() - HEIGHT / 2
                : field.getY();
        for (int i = 0; i < values.size(); i++) {
          place(words(values.get(i).strip(), field, top + 1.2 * i * HEIGHT), lines);
        }
      }
    }
  }

  private static String value(PDAnnotation annotation) {
    if (annotation instanceof PDAnnotationFreeText) {
      return Objects.requireNonNullElse(annotation.getContents(), "");
    }
    COSDictionary field = annotation.getCOSObject();
    int flags = inherited(field, COSName.FF) instanceof COSNumber number ? number.intValue() : 0;
    if (!(annotation instanceof PDAnnotationWidget) || (flags & (PASSWORD | PUSH_BUTTON)) != 0) {
      return "";
    }
    COSBase value = inherited(field, COSName.V);
    if (COSName.BTN.equals(inherited(field, COSName.FT))) {
      COSBase state = field.containsKey(COSName.AS) ? field.getCOSName(COSName.AS) : value;
      return state == null || COSName.Off.equals(state) ? "☐" : "☒";
    }
    return shown(value, inherited(field, COSName.OPT));
  }

  /** A choice is stored as its code, which its list of options pairs with the text shown. */
  private static String shown(@Nullable COSBase value, @Nullable COSBase options) {
    if (value instanceof COSArray several) {
      return several.toList().stream()
          .filter(COSString.class::isInstance)
          .map(one -> shown(one, options))
          .collect(Collectors.joining(", "));
    }
    if (!(value instanceof COSString text)) {
      return value instanceof COSStream stream ? stream.toTextString() : "";
    }
    for (int i = 0; options instanceof COSArray list && i < list.size(); i++) {
      if (list.getObject(i) instanceof COSArray pair
          && text.getString().equals(pair.getString(0))) {
        return pair.getString(1, text.getString());
      }
    }
    return text.getString();
  }

  private static @Nullable COSBase inherited(COSDictionary widget, COSName key) {
    COSDictionary field = widget;
    for (int depth = 0; field != null && depth < DEEPEST_FIELD; depth++) {
      if (field.containsKey(key)) {
        return field.getDictionaryObject(key);
      }
      field = field.getCOSDictionary(COSName.PARENT);
    }
    return null;
  }

  /** The file does not place the words of a value, so they share its field's width by length. */
  private static List<Token> words(String value, Rectangle2D field, double top) {
    double letter = Math.min(HEIGHT / 2, field.getWidth() / value.length());
    List<Token> words = new ArrayList<>();
    double x = field.getX();
    for (String word : value.split("\\s+", -1)) {
      words.add(
          new Token(
              word,
              Box.between(x, top, x + letter * word.length(), top + HEIGHT),
              TypeStyle.UNSTATED));
      x += letter * (word.length() + 1);
    }
    return words;
  }

  private static void place(List<Token> words, List<List<Token>> lines) {
    Box box = words.get(0).box();
    List<Token> beside =
        lines.stream()
            .filter(line -> PdfSheet.isLevel(line.get(0).box(), box))
            .min(Comparator.comparingLong(line -> distance(line, box)))
            .orElse(null);
    if (beside != null) {
      beside.addAll(
          (int) beside.stream().filter(token -> token.box().x() < box.x()).count(), words);
    } else {
      int after = lines.size();
      while (after > 0 && lines.get(after - 1).get(0).box().y() > box.y()) {
        after--;
      }
      lines.add(after, words);
    }
  }

  /** A label is sooner to the left of its value than to the right. */
  private static long distance(List<Token> line, Box value) {
    long toStart = (long) line.get(0).box().x() - value.x();
    return toStart > 0
        ? 10 * toStart
        : Math.max(0, (long) value.x() - line.get(line.size() - 1).box().right());
  }
}
