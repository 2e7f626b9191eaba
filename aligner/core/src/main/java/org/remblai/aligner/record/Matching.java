package org.remblai.aligner.record;

/** How records are paired. */
public enum Matching {
  /** One to one, with the greatest total quality. */
  ASSIGNMENT,
  /** One to one, and no two pairs cross. */
  ORDERED,
  /** One to many, so that a merge or a split is no loss. */
  TRANSPORT,
  /** Leaf values in place of records, with the least total edit distance. */
  LEAVES
}
