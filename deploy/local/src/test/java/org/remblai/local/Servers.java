package org.remblai.local;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** A real broker and a real database: in containers where Docker answers, embedded otherwise. */
record Servers(String kafka, String url, String user, String password, List<AutoCloseable> parts) {

  static Servers start(Path folder) throws Exception {
    if (DockerClientFactory.instance().isDockerAvailable()) {
      KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.2");
      PostgreSQLContainer postgres = new PostgreSQLContainer("postgres:17");
      kafka.start();
      postgres.start();
      return new Servers(
          kafka.getBootstrapServers(),
          postgres.getJdbcUrl(),
          postgres.getUsername(),
          postgres.getPassword(),
          List.of(kafka, postgres));
    }
    LocalPostgres postgres = new LocalPostgres(folder.resolve("postgres"));
    LocalKafka kafka = new LocalKafka(folder.resolve("kafka"), Loopback.freePort());
    return new Servers(
        kafka.address(),
        postgres.url(),
        LocalPostgres.USER,
        postgres.password(),
        List.of(kafka, postgres));
  }

  Connection database() throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  void send(ProducerRecord<String, String> record) throws Exception {
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", kafka), new StringSerializer(), new StringSerializer())) {
      producer.send(record).get();
    }
  }

  /** All that a topic holds. */
  List<ConsumerRecord<String, String>> topic(String name) {
    return topic(kafka, name);
  }

  static List<ConsumerRecord<String, String>> topic(String kafka, String name) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", kafka, "fetch.max.wait.ms", 20),
            new StringDeserializer(),
            new StringDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(name).stream()
              .map(part -> new TopicPartition(name, part.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      long size = consumer.endOffsets(partitions).values().stream().mapToLong(end -> end).sum();
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (records.size() < size) {
        consumer.poll(Duration.ofMillis(200)).forEach(records::add);
      }
      return records;
    }
  }

  void stop() throws Exception {
    for (AutoCloseable part : parts) {
      part.close();
    }
  }
}
