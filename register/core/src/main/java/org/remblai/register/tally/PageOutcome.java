package org.remblai.register.tally;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.StoredReport;
import org.remblai.common.outcome.PageResult;

/** The report of a run's page at one revision. In JSON it has two parts, as it is stored. */
@JsonPropertyOrder({"collection", "run", "page", "revision", "result", "details"})
public record PageOutcome(
    String collection, String run, String page, long revision, @JsonIgnore PageReport report) {

  @JsonProperty
  public PageResult result() {
    return report.result();
  }

  @JsonProperty
  public StoredReport details() {
    return StoredReport.of(report);
  }
}
