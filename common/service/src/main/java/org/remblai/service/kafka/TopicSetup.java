package org.remblai.service.kafka;

import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;
import org.remblai.service.retry.Retry;

/** Creates the topics that are missing, before any channel opens. */
@Singleton
class TopicSetup {

  @ConfigMapping(prefix = "remblai.topics")
  interface Config {
    /** Of the topics that replicas share; it bounds how many of them can work. */
    @WithDefault("8")
    int partitions();

    /** The largest message that a new topic takes. The default lets every page through. */
    @WithDefault("" + Event.RECORD_LIMIT)
    int maxMessageBytes();
  }

  void create(
      @Observes @Priority(1) StartupEvent event,
      @Identifier("default-kafka-broker") Map<String, Object> broker,
      Config config,
      Retry retry) {
    List<NewTopic> topics =
        Stream.concat(
                Topics.SHARED.stream().map(name -> topic(name, config.partitions(), config)),
                Topics.ORDERED.stream().map(name -> topic(name, 1, config)))
            .toList();
    retry.run("Creating the topics", () -> create(broker, topics));
  }

  private static NewTopic topic(String name, int partitions, Config config) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty())
        .configs(
            Map.of(
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(config.maxMessageBytes())));
  }

  private static void create(Map<String, Object> broker, List<NewTopic> topics) {
    try (Admin admin = Admin.create(broker)) {
      Set<String> existing = admin.listTopics().names().get();
      admin
          .createTopics(topics.stream().filter(topic -> !existing.contains(topic.name())).toList())
          .all()
          .get();
    } catch (ExecutionException e) {
      throw refusal(
          String.valueOf(broker.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG)), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("stopped while creating the topics");
    }
  }

  /** A broker that has answered no will answer no again, so the service does not wait for it. */
  static RuntimeException refusal(String address, @Nullable Throwable cause) {
    String reason = cause == null ? "no reason" : String.valueOf(cause.getMessage());
    String refused = "Kafka at %s refuses to make the topics (%s); ".formatted(address, reason);
    if (cause instanceof AuthorizationException || cause instanceof AuthenticationException) {
      return new BadInputException(
          refused + "check the account's rights, or make the topics yourself");
    }
    // A cluster that is starting has too few brokers for a while.
    if (cause instanceof PolicyViolationException
        || cause instanceof InvalidRequestException
        || (cause instanceof InvalidConfigurationException
            && !(cause instanceof InvalidReplicationFactorException))) {
      return new BadInputException(
          refused
              + "set REMBLAI_TOPICS_MAX_MESSAGE_BYTES and REMBLAI_TOPICS_PARTITIONS to what it allows");
    }
    return new UnreachableException(
        "Kafka at %s has not made the topics yet (%s)%s"
            .formatted(
                address, reason, cause instanceof TimeoutException ? "; check REMBLAI_KAFKA" : ""));
  }
}
