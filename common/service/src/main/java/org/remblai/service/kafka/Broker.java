package org.remblai.service.kafka;

import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Whether Kafka answers now. The channels' own checks look at what happened before, and would stay
 * down after one failed send.
 */
@Readiness
@Singleton
class Broker implements HealthCheck {
  private static final int PATIENCE_MS = 2_000;

  private final Admin admin;

  Broker(@Identifier("default-kafka-broker") Map<String, Object> settings) {
    admin = Admin.create(settings);
  }

  @Override
  public HealthCheckResponse call() {
    boolean answers =
        admin
            .describeCluster(new DescribeClusterOptions().timeoutMs(PATIENCE_MS))
            .nodes()
            .toCompletionStage()
            .handle((nodes, fault) -> fault == null && !nodes.isEmpty())
            .toCompletableFuture()
            .join();
    return HealthCheckResponse.named("Kafka broker").status(answers).build();
  }

  @PreDestroy
  void close() {
    admin.close(Duration.ZERO);
  }
}
