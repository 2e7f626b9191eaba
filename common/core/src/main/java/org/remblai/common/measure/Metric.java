package org.remblai.common.measure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The metrics, in the order in which they are shown. */
public enum Metric {
  SOFT_F1,
  /** The share of records that are wholly right. */
  EXACT_RECORDS,
  IMQ,
  SOFT_PRECISION,
  AMQ,
  F1,
  RECALL,
  /** The headline for statements. */
  RECALL_INCLUSION,
  RECALL_EXACT,
  PRECISION,
  /** The true statements of the classes that count, over all true statements. */
  TRUTH_COUNTED,
  LEAF_DISTANCE,
  ANLS_STAR,
  /** Of a field: the share of its values that are wholly right. */
  EXACT,
  /** Of a field of text: edits over true characters. */
  CER,
  OMQ,
  WASSERSTEIN;

  /** Those that each field has. */
  public static final List<Metric> OF_FIELDS = List.of(SOFT_F1, IMQ, SOFT_PRECISION, EXACT, CER);

  private static final List<String> KEYS = Arrays.stream(values()).map(Metric::key).toList();

  /** Orders keys as they are shown. Those of a later version come last. */
  public static final Comparator<String> ORDER =
      Comparator.<String>comparingInt(key -> KEYS.contains(key) ? KEYS.indexOf(key) : KEYS.size())
          .thenComparing(Comparator.naturalOrder());

  private final String key = name().toLowerCase(Locale.ROOT);

  /** Its name in JSON and on the command line. */
  public String key() {
    return key;
  }

  /** Whether the key is one of these, and not a figure from grounding. */
  public static boolean needsTruth(String key) {
    return KEYS.contains(key);
  }

  /** The greatest value of the metric with this key. */
  public static double most(String key) {
    return countsErrors(key) ? Double.POSITIVE_INFINITY : 1;
  }

  /** Whether a lower value is the better one. */
  public static boolean countsErrors(String key) {
    return key.equals(LEAF_DISTANCE.key) || key.equals(CER.key);
  }
}
