package org.remblai.aligner.finding;

import java.util.List;
import java.util.Map;
import org.remblai.common.measure.Measure;

/**
 * What a page's figures are made of. Records are numbered from 0, as they stand in their lists.
 *
 * @param metrics those that add up across pages, and those that hold for one page only
 */
public record PageDetails(Map<String, Measure> metrics, List<Link> pairs, List<Finding> findings) {
  /**
   * Two records that were paired. A merge or a split gives a link for each of its records.
   *
   * @param hit whether the quality reaches the threshold; if not, they are a miss and a spurious
   *     record
   */
  public record Link(int truth, int prediction, double quality, boolean hit) {}
}
