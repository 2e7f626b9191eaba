package org.remblai.ingest.plan;

import org.remblai.common.digest.SetDigest;

/**
 * The pages that a run should have, summed so that one can be swapped without reading the others.
 *
 * @param corpus the digest of their content
 * @param versions the digest that the register's results must match
 */
public record Plan(long pages, long withTruth, SetDigest corpus, SetDigest versions) {
  public static final Plan EMPTY = new Plan(0, 0, SetDigest.EMPTY, SetDigest.EMPTY);

  Plan with(PlannedPage page) {
    return new Plan(
        pages + 1,
        withTruth + (page.inputs().truth() == null ? 0 : 1),
        corpus.plus(page.inputs().inCorpus()),
        versions.plus(page.version()));
  }

  Plan without(PlannedPage page) {
    return new Plan(
        pages - 1,
        withTruth - (page.inputs().truth() == null ? 0 : 1),
        corpus.minus(page.inputs().inCorpus()),
        versions.minus(page.version()));
  }
}
