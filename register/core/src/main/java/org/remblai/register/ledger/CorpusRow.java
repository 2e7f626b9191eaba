package org.remblai.register.ledger;

import java.util.List;
import org.remblai.common.measure.Measure;

/**
 * What there is to quote of one metric on one corpus. No row stands for them all.
 *
 * @param measurement of the corpus's series, the one with the best status, and then the latest
 * @param others the last measurements of its other series, with another task, instrument or system
 */
public record CorpusRow(
    String collection, String metric, Measure measure, Standing measurement, List<Long> others) {
  /** With its measurement as a longer listing marks it. */
  public CorpusRow of(Standing marked) {
    return new CorpusRow(collection, metric, measure, marked, others);
  }
}
