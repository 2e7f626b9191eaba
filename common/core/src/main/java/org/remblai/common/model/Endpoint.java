package org.remblai.common.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;

/** A model server's address and key, and JSON over HTTP to it. */
public final class Endpoint {
  public record Response(int status, JsonNode body) {
    /** The server's own words for an error, on one line. */
    public String complaint() {
      JsonNode error = body.has("error") ? body.get("error") : body;
      JsonNode message = error.has("message") ? error.get("message") : error;
      String words = (message.isTextual() ? message.asText() : message.toString()).strip();
      return "status "
          + status
          + ": "
          + words.replaceAll("\\s+", " ").replaceFirst("(.{200}).+", "$1");
    }
  }

  private static final Duration BRIEF = Duration.ofSeconds(20);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(BRIEF).build();

  private final String root;
  private final @Nullable String key;

  /** {@code url} may end in {@code /v1}, as servers' manuals often give it. */
  public Endpoint(String url, @Nullable String key) {
    this.root = url.replaceFirst("(/v1(/chat/completions)?)?/*$", "");
    this.key = key;
  }

  public Response get(String path) throws IOException {
    return send(request(path).GET(), BRIEF);
  }

  public Response post(String path, JsonNode body, Duration timeout) throws IOException {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body))),
        timeout);
  }

  @Override
  public String toString() {
    return root;
  }

  public static UnreachableException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new UnreachableException("the model call was interrupted; run again to resume", cause);
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path));
    return key == null ? request : request.header("Authorization", "Bearer " + key);
  }

  /** Waits on the future, because a request's own time-out does not cover a body that stalls. */
  private static Response send(HttpRequest.Builder request, Duration timeout) throws IOException {
    CompletableFuture<HttpResponse<String>> pending =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    try {
      HttpResponse<String> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return new Response(response.statusCode(), json(response.body()));
    } catch (ExecutionException e) {
      throw new IOException("the connection failed", e);
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no answer in " + timeout.toSeconds() + " s");
    } catch (InterruptedException e) {
      throw interrupted(e);
    } finally {
      pending.cancel(true);
    }
  }

  private static JsonNode json(String body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      return Json.tree(body);
    }
  }
}
