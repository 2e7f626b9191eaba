package org.remblai.common.signal;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The signals of a page or of one of its fields. Their names in JSON are public, and stored. */
public enum SignalKind {
  FAILED("the share of failed pages", Worse.HIGHER),
  SOFT_F1("the true quality", Worse.LOWER),
  CONFIDENCE("the confidence", Worse.LOWER),
  FIELD_CONFIDENCE("the mean confidence of the fields", Worse.LOWER),
  AGREEMENT("the panel's agreement", Worse.LOWER),
  GROUNDING("the share of grounded values", Worse.LOWER),
  CLAIMED_TEXT("the share of the text that is claimed", Worse.LOWER),
  OCR_CONFIDENCE("the OCR's confidence", Worse.LOWER),
  VALID("the share of values that the schema allows", Worse.LOWER),
  GARBLED("the share of garbled words", Worse.HIGHER),
  LETTER_VARIETY("the variety of letter pairs, a sign of misread text,", Worse.HIGHER),
  REPEATED("the share of repeated records", Worse.HIGHER),
  FILLED_FIELDS("the number of filled fields", Worse.LOWER),
  RECORDS("the number of records", Worse.EITHER),
  FILLED("the fill rate", Worse.EITHER),
  LENGTH("the length", Worse.EITHER),
  DIGITS("the share of digits", Worse.EITHER),
  CAPITALS("the share of capitals", Worse.EITHER),
  MARKS("the share of punctuation", Worse.EITHER),
  MAGNITUDE("the typical size", Worse.EITHER),
  SHAPE("the share of pages with an unusual shape", Worse.HIGHER),
  SAME_VALUE("the share of pages that repeat the last value", Worse.HIGHER);

  /** The way in which a signal moves when something goes wrong. */
  public enum Worse {
    LOWER,
    HIGHER,
    EITHER
  }

  private final String words;
  private final Worse worse;

  SignalKind(String words, Worse worse) {
    this.words = words;
    this.worse = worse;
  }

  /** Its name in a sentence, in lower case and with its article. */
  public String words() {
    return words;
  }

  public Worse worse() {
    return worse;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
