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
import org.apache.kafka.common.errors.TopicExistsException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;
import org.remblai.service.retry.Faults;
import org.remblai.service.retry.Retry;

/** Creates the topics that are missing, before any channel opens. */
@Singleton
class TopicSetup {

  @ConfigMapping(prefix = "remblai.topics")
  interface Config {
    /** Of the topics that replicas share; it bounds how many of them can work. */
    @WithDefault("8")
    int partitions();
  }

  void create(
      @Observes @Priority(1) StartupEvent event,
      @Identifier("default-kafka-broker") Map<String, Object> broker,
      Config config,
      Retry retry) {
    List<NewTopic> topics =
        Stream.concat(
                Topics.SHARED.stream().map(name -> topic(name, config.partitions())),
                Topics.ORDERED.stream().map(name -> topic(name, 1)))
            .toList();
    retry.run("Creating the topics", () -> create(broker, topics));
  }

  private static NewTopic topic(String name, int partitions) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty())
        .configs(
            Map.of(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Event.RECORD_LIMIT)));
  }

  private static void create(Map<String, Object> broker, List<NewTopic> topics) {
    try (Admin admin = Admin.create(broker)) {
      Set<String> existing = admin.listTopics().names().get();
      admin
          .createTopics(topics.stream().filter(topic -> !existing.contains(topic.name())).toList())
          .all()
          .get();
    } catch (ExecutionException e) {
      String cause =
          e.getCause() instanceof TopicExistsException
              ? "another service is at it"
              : Faults.describe(e);
      throw new UnreachableException(
          "Kafka at %s has not made the topics (%s); check REMBLAI_KAFKA"
              .formatted(broker.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG), cause),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("stopped while creating the topics");
    }
  }
}
