package org.remblai.service.event;

import org.remblai.common.outcome.Expectation;

/** Tells the register what a run should have, so that it knows when the run has settled. */
public record RunAnnounced(String run, Expectation expected) implements Event {
  @Override
  public String topic() {
    return Topics.RUNS;
  }

  @Override
  public String key() {
    return run;
  }
}
