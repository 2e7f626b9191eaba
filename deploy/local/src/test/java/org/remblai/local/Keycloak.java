package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.remblai.common.json.Json;

/** A real Keycloak on loopback, with its database in memory. Everyone's password is the same. */
final class Keycloak implements AutoCloseable {
  static final String PASSWORD = "password-for-the-test";

  private final int port = Loopback.freePort();
  final String origin = "http://127.0.0.1:" + port;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;

  Keycloak(Path home, Path log) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            home.resolve("bin/kc.sh").toString(),
            "start-dev",
            "--db=dev-mem",
            "--http-host=127.0.0.1",
            "--http-port=" + port,
            "--bootstrap-admin-username=admin",
            "--bootstrap-admin-password=" + PASSWORD);
    builder.environment().put("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Posts JSON to the administration's routes, once they answer. */
  void administer(String route, String json) throws Exception {
    String token =
        await("Keycloak")
            .atMost(Duration.ofMinutes(4))
            .pollInterval(Duration.ofSeconds(1))
            .pollDelay(Duration.ZERO)
            .ignoreExceptions()
            .failFast(() -> !process.isAlive())
            .until(
                () -> token("master", "client_id=admin-cli", "admin"), given -> !given.isEmpty());
    HttpResponse<String> answer =
        post(
            "/admin/" + route,
            json,
            "Content-Type",
            "application/json",
            "Authorization",
            "Bearer " + token);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
  }

  /** An access token, for the client that these form fields name. */
  String token(String realm, String client, String user) throws Exception {
    String form = client + "&grant_type=password&username=" + user + "&password=" + PASSWORD;
    JsonNode answer =
        Json.MAPPER.readTree(
            post(
                    "/realms/" + realm + "/protocol/openid-connect/token",
                    form,
                    "Content-Type",
                    "application/x-www-form-urlencoded")
                .body());
    return answer.path("access_token").asText();
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private HttpResponse<String> post(String path, String body, String... headers) throws Exception {
    return http.send(
        HttpRequest.newBuilder(URI.create(origin + path))
            .headers(headers)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
