package org.remblai.aligner.instrument;

/** The comparators, as {@code with} names them. */
public enum ComparatorName {
  EXACT,
  LEVENSHTEIN,
  RATCLIFF,
  JARO_WINKLER,
  TOKEN_SET,
  JACCARD,
  NUMBER,
  DATE,
  CELL,
  MEANING,
  INCLUSION
}
