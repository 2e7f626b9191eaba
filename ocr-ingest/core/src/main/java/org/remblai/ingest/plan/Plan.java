package org.remblai.ingest.plan;

import org.remblai.common.digest.SetDigest;
import org.remblai.common.outcome.Expectation;

/**
 * The pages that a run should have, summed so that one can be swapped without reading the others.
 *
 * @param corpus the digest of their content
 * @param versions the digest that the register's results must match
 */
public record Plan(long pages, long withTruth, SetDigest corpus, SetDigest versions) {
  public static final Plan EMPTY = new Plan(0, 0, SetDigest.EMPTY, SetDigest.EMPTY);

  public Plan with(PageInputs page, long revision) {
    return new Plan(
        pages + 1,
        withTruth + (page.truth() == null ? 0 : 1),
        corpus.plus(page.inCorpus()),
        versions.plus(Expectation.version(page.page(), revision)));
  }

  public Plan without(PageInputs page, long revision) {
    return new Plan(
        pages - 1,
        withTruth - (page.truth() == null ? 0 : 1),
        corpus.minus(page.inCorpus()),
        versions.minus(Expectation.version(page.page(), revision)));
  }
}
