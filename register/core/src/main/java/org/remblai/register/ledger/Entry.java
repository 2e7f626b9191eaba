package org.remblai.register.ledger;

import java.util.List;
import java.util.Map;
import org.remblai.common.digest.Sha256;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.register.scope.Scope;

/**
 * One scope with all its metrics. The ledger stores its JSON and chains the SHA-256 of those bytes.
 *
 * @param id its place in the ledger, from 1 and with no gap
 * @param date when it was appended, in ISO 8601
 * @param previous the hash of the entry before it
 * @param build the version of the register that wrote it, which is no part of the scope
 */
public record Entry(
    long id,
    String date,
    String run,
    long revision,
    Scope scope,
    Map<String, Measure> metrics,
    Map<String, Map<String, Measure>> fields,
    String build,
    String previous) {

  public Figures figures() {
    return new Figures(metrics, fields);
  }

  /** Whether it already says this, so that saying it again would add nothing. */
  public boolean states(Scope scope, Figures figures) {
    return Sha256.ofJson(List.of(this.scope, figures()))
        .equals(Sha256.ofJson(List.of(scope, figures)));
  }
}
