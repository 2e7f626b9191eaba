package org.remblai.register.reviews;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.ProcessingException;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.register.review.ReviewProgress;

/** Posts reviewed pages to ocr-ingest, which keeps the truth, in the name of whoever asked. */
@RequestScoped
class TruthPublisher {
  private final IngestClient client;
  private final Optional<URI> ingest;
  private final HttpServerRequest request;

  TruthPublisher(
      @RestClient IngestClient client,
      @ConfigProperty(name = "remblai.ingest-url") Optional<URI> ingest,
      HttpServerRequest request) {
    this.client = client;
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
    try {
      return client
          .reviseTruth(
              ingest.orElseGet(this::itself).toString(),
              request.getHeader("Authorization"),
              review.collection(),
              "fill",
              review.system(),
              "from the review of run " + review.run(),
              lines.toByteArray())
          .version();
    } catch (ProcessingException e) {
      throw new UnreachableException("ocr-ingest does not answer", e);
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
}
