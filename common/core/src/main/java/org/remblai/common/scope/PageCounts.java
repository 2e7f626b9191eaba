package org.remblai.common.scope;

/**
 * A corpus's pages by state. Only those scored and the failed ones that have truth are in a figure.
 *
 * @param failed gave no prediction; with truth, such a page counts as wholly missed
 * @param withoutTruth have a prediction and no truth
 * @param learnt are left out, since the system or its calibration learnt from them
 * @param truthOutside have truth, but are not among the pages of the run
 */
public record PageCounts(
    long scored, long failed, long withoutTruth, long waiting, long truthOutside, long learnt) {
  public PageCounts plus(PageCounts other) {
    return new PageCounts(
        scored + other.scored,
        failed + other.failed,
        withoutTruth + other.withoutTruth,
        waiting + other.waiting,
        truthOutside + other.truthOutside,
        learnt + other.learnt);
  }
}
