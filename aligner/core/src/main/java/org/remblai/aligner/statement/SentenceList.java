package org.remblai.aligner.statement;

import java.util.Locale;

/** The lists of an extraction of statements. Each sentence of the document is in one of them. */
public enum SentenceList {
  /** The candidates that were kept. */
  STATEMENTS,
  /** Those to which the model gave a class that is not kept. */
  REJECTED,
  /** Those for which it gave no usable answer. */
  UNANSWERED,
  /** The sentences that have no verb of the list. */
  PASSED_OVER;

  /** Its key in a document. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
