package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.remblai.common.home.LocalFolder;

/** A real Kafka broker, with its controller, inside this process. */
final class LocalKafka implements AutoCloseable {
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final String address;

  LocalKafka(Path data, int port) throws Exception {
    this(data, port, Map.of());
  }

  LocalKafka(Path data, int port, Map<String, String> overrides) throws Exception {
    address = Loopback.HOST + ":" + port;
    if (!Files.exists(data.resolve("meta.properties"))) {
      format(data.toString());
    }
    Properties settings = settings(data, address);
    settings.putAll(overrides);
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
    server.startup();
  }

  static Path in(LocalFolder folder) {
    return folder.path().resolve("kafka");
  }

  String address() {
    return address;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static void format(String data) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName(CONTROLLER)
        .addDirectory(data)
        .setMetadataLogDirectory(data)
        .run();
  }

  private static Properties settings(Path data, String address) throws IOException {
    String controller = Loopback.HOST + ":" + Loopback.freePort();
    Properties settings = new Properties();
    try (InputStream fixed =
        requireNonNull(LocalKafka.class.getResourceAsStream("broker.properties"))) {
      settings.load(fixed);
    }
    settings.setProperty("log.dirs", data.toString());
    settings.setProperty(
        "listeners", "CLIENTS://" + address + "," + CONTROLLER + "://" + controller);
    settings.setProperty("controller.listener.names", CONTROLLER);
    settings.setProperty("controller.quorum.voters", "1@" + controller);
    return settings;
  }
}
