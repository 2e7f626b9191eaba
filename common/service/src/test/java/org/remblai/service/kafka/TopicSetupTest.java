package org.remblai.service.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;
import org.remblai.service.retry.Faults;

class TopicSetupTest {
  @Test
  void aBrokersRefusalIsGivenInItsOwnWordsAndNotTriedAgain() {
    RuntimeException refusal =
        TopicSetup.refusal(
            "broker:9092", new PolicyViolationException("max.message.bytes is at most 8388608"));

    assertThat(refusal)
        .hasMessageContainingAll("at most 8388608", "REMBLAI_TOPICS_MAX_MESSAGE_BYTES");
    assertThat(Faults.passing(refusal)).isFalse();
    assertThat(TopicSetup.refusal("broker:9092", new TopicAuthorizationException("no")))
        .hasMessageContaining("rights");
  }

  @Test
  void aBrokerThatIsStartingIsWaitedFor() {
    assertThat(
            List.of(
                new TimeoutException("no node"),
                new InvalidReplicationFactorException("0 brokers")))
        .allMatch(cause -> Faults.passing(TopicSetup.refusal("broker:9092", cause)));
  }
}
