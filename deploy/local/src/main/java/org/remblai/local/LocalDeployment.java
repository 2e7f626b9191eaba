package org.remblai.local;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.home.LocalFolder;
import org.remblai.service.retry.Faults;

/**
 * The four services in one process. It starts Kafka and PostgreSQL before them and stops them
 * after, unless {@code REMBLAI_KAFKA} or {@code REMBLAI_DATABASE_URL} names a server elsewhere.
 */
@QuarkusMain
public final class LocalDeployment {
  private static final int DEFAULT_PORT = 8470;
  private static final int ROOM_MB = 300;

  private LocalDeployment() {}

  public static void main(String... args) throws IOException {
    LocalFolder folder = LocalFolder.ofUser();
    FileChannel claim = folder.claim();
    CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> stopped.completeOnTimeout(false, 1, TimeUnit.MINUTES).join()));
    int status = 0;
    try {
      serve(folder);
    } catch (Throwable fault) {
      status = 1;
      report(folder, "the local deployment", fault);
    } finally {
      claim.close();
      stopped.complete(true);
    }
    System.exit(status);
  }

  /** Logs the fault, and leaves a sentence for the command line. */
  static void report(LocalFolder folder, String what, Throwable fault) throws IOException {
    fault.printStackTrace();
    Files.writeString(
        folder.failure(),
        ExceptionUtils.indexOfType(fault, BadInputException.class) >= 0
            ? Faults.describe(fault)
            : what + " failed (" + Faults.describe(fault) + "); see " + folder.log());
  }

  private static void serve(LocalFolder folder) throws Exception {

    System.setProperty(
        "quarkus.http.port", Integer.toString(Loopback.port("REMBLAI_PORT", DEFAULT_PORT)));
    System.setProperty("remblai.ingest-url", "");
    requireRoom(folder.path());
    // Quarkus holds the log back until it starts, and a broker that cannot start may halt the
    // process.
    Handler early = new ConsoleHandler();
    early.setLevel(Level.WARNING);
    LogManager.getLogManager().getLogger("").addHandler(early);
    System.err.println(Instant.now() + " Starting the local deployment");
    int kafkaPort = Loopback.port("REMBLAI_KAFKA_PORT", 0);
    try (LocalPostgres postgres =
            external("REMBLAI_DATABASE_URL") ? null : new LocalPostgres(LocalPostgres.in(folder));
        LocalKafka kafka =
            external("REMBLAI_KAFKA") ? null : new LocalKafka(LocalKafka.in(folder), kafkaPort)) {
      if (postgres != null) {
        System.setProperty("remblai.database.url", postgres.url());
        System.setProperty("remblai.database.user", LocalPostgres.USER);
        System.setProperty("remblai.database.password", postgres.password());
      }
      if (kafka != null) {
        System.setProperty("remblai.kafka", kafka.address());
      }
      AtomicReference<Throwable> failure = new AtomicReference<>();
      LogManager.getLogManager().getLogger("").removeHandler(early);
      if (postgres != null) {
        keepAlive(postgres, failure);
      }
      Quarkus.run(Serving.class, (status, fault) -> failure.compareAndSet(null, fault));
      if (failure.get() != null) {
        throw new IllegalStateException(failure.get());
      }
    }
  }

  /** A database that will not start again ends the deployment, which is of no use without it. */
  private static void keepAlive(LocalPostgres postgres, AtomicReference<Throwable> failure) {
    Thread watch =
        new Thread(
            () -> {
              try {
                while (true) {
                  Thread.sleep(1000);
                  postgres.revive();
                }
              } catch (IOException | InterruptedException | RuntimeException e) {
                failure.set(
                    new IllegalStateException("PostgreSQL ended, and did not start again", e));
                Quarkus.asyncExit(1);
              }
            },
            "PostgreSQL watch");
    watch.setDaemon(true);
    watch.start();
  }

  /** On a full disk the broker halts this whole process, without a word. */
  private static void requireRoom(Path folder) throws IOException {
    long megabytes = Files.getFileStore(folder).getUsableSpace() >> 20;
    if (megabytes < ROOM_MB) {
      throw new BadInputException(
          "%s: the disk has %d MB free, and %d are needed; make room, or move REMBLAI_HOME"
              .formatted(folder, megabytes, ROOM_MB));
    }
  }

  private static boolean external(String variable) {
    return System.getenv(variable) != null;
  }

  /** Runs once every service is ready. */
  public static class Serving implements QuarkusApplication {
    private final LocalFolder.Address address;

    Serving(
        @ConfigProperty(name = "quarkus.http.host") String host,
        @ConfigProperty(name = "quarkus.http.port") int port,
        @ConfigProperty(name = "kafka.bootstrap.servers") String kafka) {
      String reached = Set.of("0.0.0.0", "::").contains(host) ? Loopback.HOST : host;
      address =
          new LocalFolder.Address(
              ProcessHandle.current().pid(), "http://" + reached + ":" + port, kafka);
    }

    @Override
    public int run(String... args) throws IOException {
      LocalFolder.ofUser().publish(address);
      Logger.getLogger(LocalDeployment.class)
          .infof("Ready at %s, with Kafka at %s", address.url(), address.kafka());
      Quarkus.waitForExit();
      return 0;
    }
  }
}
