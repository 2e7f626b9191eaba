package org.remblai.register.reviews;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.WebApplicationException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.register.review.ReviewProgress;

/** Posts reviewed pages to ocr-ingest, which keeps the truth, in the name of whoever asked. */
@RequestScoped
class TruthPublisher {
  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Optional<URI> ingest;
  private final HttpServerRequest request;

  TruthPublisher(
      @ConfigProperty(name = "remblai.ingest-url") Optional<URI> ingest,
      HttpServerRequest request) {
    this.ingest = ingest;
    this.request = request;
  }

  /** Gives truth to those of these pages that have none, and returns its version. */
  int fill(ReviewProgress review, Map<String, JsonNode> documents) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    documents.forEach(
        (page, data) -> {
          lines.writeBytes(Json.bytes(Json.object().put("id", page).set("data", data)));
          lines.write('\n');
        });
    String route =
        "/api/v1/collections/%s/truth?mode=fill&corrected_from=%s&note=%s"
            .formatted(
                encoded(review.collection()),
                encoded(review.system()),
                encoded("from the review of run " + review.run()));
    HttpRequest.Builder post =
        HttpRequest.newBuilder(ingest.orElseGet(this::itself).resolve(route))
            .timeout(PATIENCE)
            .header("Content-Type", "application/x-ndjson")
            .POST(HttpRequest.BodyPublishers.ofByteArray(lines.toByteArray()));
    Optional.ofNullable(request.getHeader("Authorization"))
        .ifPresent(token -> post.header("Authorization", token));
    try {
      HttpResponse<byte[]> response =
          HTTP.send(post.build(), HttpResponse.BodyHandlers.ofByteArray());
      JsonNode answer = Json.MAPPER.readTree(response.body());
      if (response.statusCode() != 200) {
        throw new WebApplicationException(
            answer.path("detail").asText("ocr-ingest refused the pages; see its log"),
            response.statusCode());
      }
      return answer.path("version").asInt();
    } catch (IOException e) {
      throw new UnreachableException("ocr-ingest does not answer", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("interrupted while waiting for ocr-ingest", e);
    }
  }

  /** Where ocr-ingest shares this process, it answers on the socket that this request came to. */
  private URI itself() {
    SocketAddress socket = request.localAddress();
    String host =
        socket.hostAddress().contains(":")
            ? "[" + socket.hostAddress() + "]"
            : socket.hostAddress();
    return URI.create(
        (request.connection().isSsl() ? "https://" : "http://") + host + ":" + socket.port());
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
