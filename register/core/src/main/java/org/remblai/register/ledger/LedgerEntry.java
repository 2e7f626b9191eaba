package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;

/**
 * A measurement in the ledger: one scope with all its metrics. The ledger stores its JSON and
 * chains the SHA-256 of those bytes.
 *
 * @param id its place in the ledger, from 1 and with no gap
 * @param date when it was appended, in ISO 8601
 * @param run null when it is pooled, or was made outside
 * @param revision the revision of the run's collection
 * @param sources the page results that it sums; none when it was made outside
 * @param outside null unless another tool made it
 * @param estimate for all its pages; null unless some have truth and others lack it
 * @param cost null when no page's effort was measured
 * @param build the version of the register that wrote it, which is no part of the scope
 * @param previous the hash of the entry before it
 */
@JsonPropertyOrder({"id", "kind"})
public record LedgerEntry(
    long id,
    String date,
    @Nullable String run,
    @Nullable Long revision,
    List<Source> sources,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Outside outside,
    Scope scope,
    @JsonUnwrapped Figures figures,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Estimate estimate,
    @Nullable Cost cost,
    String build,
    String previous) {

  /** The page results that a run held after so many batches of outcomes. */
  public record Source(String collection, String run, long batch) {}

  /**
   * Where a measurement from elsewhere came from.
   *
   * @param date when it was made, in ISO 8601, if its tool said so
   */
  public record Outside(@Nullable String tool, @Nullable String date) {}

  @JsonProperty
  public Kind kind() {
    return Kind.MEASUREMENT;
  }

  public Map<String, Measure> metrics() {
    return figures.metrics();
  }

  /** Whether pages were still waiting when it was made. */
  public boolean partial() {
    return scope.corpus().pages().waiting() > 0;
  }

  /** Whether it has an estimate, made from one whole random sample of just these pages. */
  public boolean estimateCitable() {
    Provenance provenance = scope.truth() == null ? null : scope.truth().provenance();
    return estimate != null
        && !partial()
        && provenance != null
        && provenance.wholeRandomSample()
        && provenance.pages() == estimate.pagesWithTruth();
  }

  /** Whether it already says this, so that saying it again would add nothing. */
  public boolean states(Scope scope, Figures figures) {
    return Sha256.ofJson(List.of(this.scope, this.figures))
        .equals(Sha256.ofJson(List.of(scope, figures)));
  }
}
