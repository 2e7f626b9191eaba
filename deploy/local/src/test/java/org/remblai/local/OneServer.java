package org.remblai.local;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/**
 * The embedded broker or database as a process of its own, for {@code bench/faults} to kill: {@code
 * broker FOLDER PORT} or {@code database FOLDER PORT}. {@code lose TOPIC PORT} empties a topic, and
 * {@code print TOPIC PORT} prints its events, one a line.
 */
public final class OneServer {
  private OneServer() {}

  public static void main(String... args) throws Exception {
    int port = Integer.parseInt(args[2]);
    switch (args[0]) {
      case "broker" -> serve(new LocalKafka(Path.of(args[1]), port));
      case "database" -> serve(new LocalPostgres(Path.of(args[1]), port));
      case "print" ->
          Servers.topic(Loopback.HOST + ":" + port, args[1])
              .forEach(event -> System.out.println(event.value()));
      case "lose" -> empty(args[1], port);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Runs until standard input closes, as it does when the benchmark ends in any way. */
  private static void serve(AutoCloseable server) throws Exception {
    try (server) {
      System.in.readAllBytes();
    }
  }

  private static void empty(String topic, int port) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", Loopback.HOST + ":" + port))) {
      Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
      admin
          .describeTopics(List.of(topic))
          .allTopicNames()
          .get()
          .get(topic)
          .partitions()
          .forEach(
              part ->
                  all.put(
                      new TopicPartition(topic, part.partition()),
                      RecordsToDelete.beforeOffset(-1)));
      admin.deleteRecords(all).all().get();
    }
  }
}
