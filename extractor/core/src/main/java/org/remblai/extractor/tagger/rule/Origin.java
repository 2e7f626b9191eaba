package org.remblai.extractor.tagger.rule;

/** Where the truth shows a field's value to come from, when its own entry does not print it. */
public enum Origin {
  /** The last heading. */
  HEADING,
  /** The last record that printed one. */
  ABOVE,
  /** It is one of a few values, to be chosen and not copied. */
  CLASS;

  public boolean isInherited() {
    return this != CLASS;
  }
}
