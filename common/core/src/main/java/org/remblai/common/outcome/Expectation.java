package org.remblai.common.outcome;

import org.remblai.common.digest.SetDigest;
import org.remblai.common.scope.Scope;

/**
 * What a run should have at one revision of its collection.
 *
 * @param versions the sum of {@link #version} over the run's pages
 * @param scope the scope of its measurement, with every page counted as waiting and no model named
 */
public record Expectation(long revision, SetDigest versions, Scope scope) {

  /** One page at the revision that last changed its text, its neighbour or its truth. */
  public static SetDigest version(String page, long revision) {
    return SetDigest.of(page, Long.toString(revision));
  }
}
