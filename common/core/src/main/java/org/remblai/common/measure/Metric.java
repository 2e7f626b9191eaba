package org.remblai.common.measure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The metrics, in the order in which they are shown. */
public enum Metric {
  SOFT_F1,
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
  OMQ,
  WASSERSTEIN;

  private static final List<String> KEYS = Arrays.stream(values()).map(Metric::key).toList();

  /** Orders keys as they are shown. Those of a later version come last. */
  static final Comparator<String> ORDER =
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
    return key.equals(LEAF_DISTANCE.key) ? Double.POSITIVE_INFINITY : 1;
  }
}
