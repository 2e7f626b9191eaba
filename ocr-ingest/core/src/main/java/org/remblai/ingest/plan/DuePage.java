package org.remblai.ingest.plan;

import java.util.Objects;
import java.util.stream.Stream;

/**
 * A page that has yet to be sent, or whose outcome is overdue.
 *
 * @param kept whether a model's answer for its inputs is in the store
 * @param bytes the weight of its content
 */
public record DuePage(PlannedPage planned, boolean kept, long bytes) {
  public PageInputs inputs() {
    return planned.inputs();
  }

  /** The state that it has once it is sent: it goes to a model, or straight to the aligner. */
  public WorkState next(boolean runAsksModels) {
    return runAsksModels && !kept && planned.failure() == null
        ? WorkState.REQUESTED
        : WorkState.SENT;
  }

  /** The content that travels with it. */
  public Stream<String> digests() {
    return Stream.of(inputs().content(), inputs().next(), inputs().truth())
        .filter(Objects::nonNull);
  }
}
