package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.remblai.local.Herbal.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** No page, upload or model holds up another run. Each service has a heap of 256 MB here. */
@ExtendWith(FourProcesses.Shared.class)
class StallsIT {
  final FourProcesses services;

  StallsIT(FourProcesses services) {
    this.services = services;
  }

  @Test
  void aModelThatNeverAnswersHoldsUpNoOtherRunAndCancellingHangsUp() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    AtomicInteger hungUp = new AtomicInteger();
    try (ServerSocket silent =
        new ServerSocket(services.flakyPort, 5, InetAddress.getLoopbackAddress())) {
      new Thread(() -> neverAnswer(silent, calls, hungUp)).start();
      services.api("PUT", "collections/silent/files/a.txt", "Borage, blue, 4.");
      services.api("PUT", "collections/silent/files/b.txt", "Rue, green, 7.");
      String run = Herbal.openModelRun(services, "silent", "flaky");
      await().until(() -> calls.get() == 1);

      Herbal.openModelRun(services, "silent", "none");
      assertThat(services.measurement("silent", 1).at("/scope/system/name").asText())
          .isEqualTo("none");
      assertThat(hungUp).hasValue(0);

      services.api("POST", "runs/" + run + "/cancel", "");
      await().until(() -> hungUp.get() == 1);
      await().during(Duration.ofSeconds(3)).until(() -> calls.get() == 1);
    }
  }

  @Test
  void aPredictionThatLoopsIsScoredInBoundedMemoryWhileOtherRunsGoOn() throws Exception {
    services.api("PUT", "collections/looping/files/a.txt", "Borage, 4.\nRue, 7.");
    services.api("POST", "collections/looping/truth", document("a", "Borage", "Rue"));
    services.api("PUT", "collections/beside/files/a.txt", "Sage, 9.");

    Herbal.openRun(
        services,
        "looping",
        document("a", Collections.nCopies(150_000, "Borage").toArray(String[]::new)));
    Herbal.openRun(services, "beside", document("a", "Sage"));

    assertThat(services.measurement("beside", 1).at("/scope/corpus/pages/without_truth").asInt())
        .isEqualTo(1);
    JsonNode looping = services.measurement("looping", 1);
    assertThat(Herbal.fraction(looping, "precision")).isEqualTo("1/150000");
    assertThat(
            services
                .get("measurements/" + looping.path("id") + "/pages/a")
                .at("/details/dropped")
                .asText())
        .contains("150,000 values");
  }

  @Test
  void aBodyTooLargeToParseIsRefusedOnEveryRouteThatParses() throws Exception {
    byte[] array =
        ("[" + "{\"id\": \"a\", \"data\": {}},".repeat(2_000_000) + "{}]").getBytes(UTF_8);
    services.api("PUT", "collections/flooded/files/a.txt", "Borage, 4.");

    for (String route : List.of("imports", "collections/flooded/truth")) {
      HttpResponse<String> answer =
          services.request("POST", "/api/v1/" + route, "application/json", array);
      assertThat(answer.statusCode()).as(route).isEqualTo(400);
      assertThat(answer.body()).contains("line 1", "too much JSON");
    }
    assertThat(
            services
                .request(
                    "POST",
                    "/api/v1/collections/flooded/predictions?system=s",
                    "application/json",
                    array)
                .body())
        .contains("line 1");
    byte[] padded = ("{" + " \n".repeat(20_000_000) + "}").getBytes(UTF_8);
    for (String route : List.of("runs", "pools", "collections/flooded/pages")) {
      assertThat(services.request("POST", "/api/v1/" + route, "application/json", padded).body())
          .as(route)
          .contains("too much JSON");
    }
    assertThat(services.get("collections/flooded").path("pages").asInt()).isEqualTo(1);
  }

  /** Names its model, and then takes each question and says nothing until the caller hangs up. */
  private static void neverAnswer(ServerSocket server, AtomicInteger calls, AtomicInteger hungUp) {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        BufferedReader in =
            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        String request = String.valueOf(in.readLine());
        if (request.contains("/chat/completions")) {
          calls.incrementAndGet();
          try {
            in.transferTo(Writer.nullWriter());
          } finally {
            hungUp.incrementAndGet();
          }
        } else {
          in.lines().takeWhile(line -> !line.isEmpty()).forEach(header -> {});
          String models = "{\"data\": [{\"id\": \"stand-in\"}]}";
          socket
              .getOutputStream()
              .write(
                  "HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                      .formatted(
                          request.contains("/v1/models") ? 200 : 404, models.length(), models)
                      .getBytes(UTF_8));
        }
      } catch (IOException closed) {
        // The caller has hung up, or the test is over.
      }
    }
  }
}
