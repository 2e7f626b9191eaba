package org.remblai.register.monitoring;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.remblai.common.outcome.Effort;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.register.account.OutcomesAccepted;
import org.remblai.service.event.Outcome;

/**
 * Counts the outcomes that this replica has stored, once they are committed. No label holds a
 * user's text.
 */
@Singleton
@Startup
class Throughput {
  private final Map<PageState, Counter> pages = new EnumMap<>(PageState.class);
  private final Counter tokensIn;
  private final Counter tokensOut;
  private final Timer latency;

  Throughput(MeterRegistry registry) {
    for (PageState state : PageState.values()) {
      pages.put(
          state,
          Counter.builder("remblai.pages")
              .description("Page outcomes stored")
              .tag("state", state.toString())
              .register(registry));
    }
    tokensIn = registry.counter("remblai.model.tokens", "direction", "in");
    tokensOut = registry.counter("remblai.model.tokens", "direction", "out");
    latency =
        Timer.builder("remblai.page.extraction")
            .description("The time for which a page kept a model at work")
            .serviceLevelObjectives(
                LongStream.of(
                        10, 100, 1_000, 3_000, 10_000, 30_000, 60_000, 120_000, 300_000, 900_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(registry);
  }

  void count(@Observes(during = TransactionPhase.AFTER_SUCCESS) OutcomesAccepted accepted) {
    for (Outcome outcome : accepted.outcomes()) {
      PageResult result = requireNonNull(outcome.result());
      requireNonNull(pages.get(result.state())).increment();
      Effort effort = result.effort();
      // A kept extraction that is scored again costs no model anything.
      if (effort != null && !outcome.keep().isEmpty()) {
        tokensIn.increment((double) effort.tokensIn());
        tokensOut.increment((double) effort.tokensOut());
        latency.record(Duration.ofMillis(effort.milliseconds()));
      }
    }
  }
}
