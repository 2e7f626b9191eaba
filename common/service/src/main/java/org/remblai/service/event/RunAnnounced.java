package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.remblai.common.outcome.Expectation;

/**
 * Tells the register what a run should have, so that it knows when the run has settled.
 *
 * @param trial whether the run is limited to its first pages
 */
public record RunAnnounced(
    String run, Expectation expected, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean trial)
    implements Event {
  @Override
  public String topic() {
    return Topics.RUNS;
  }

  @Override
  public String key() {
    return run;
  }
}
