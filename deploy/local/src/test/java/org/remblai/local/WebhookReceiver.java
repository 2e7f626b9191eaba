package org.remblai.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.remblai.common.json.Json;

/** The operator's webhook. For the collection {@link #FLAKY}, it hangs once and then fails once. */
final class WebhookReceiver implements AutoCloseable {
  static final String FLAKY = "monitored";

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  /** The alert of each call about that collection. */
  final List<JsonNode> calls = new CopyOnWriteArrayList<>();

  WebhookReceiver() throws IOException {
    server.createContext("/alerts", this::receive);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/alerts";
  }

  private void receive(HttpExchange call) throws IOException {
    JsonNode alert = Json.MAPPER.readTree(call.getRequestBody().readAllBytes()).path("alert");
    boolean flaky = alert.path("collection").asText().equals(FLAKY) && calls.add(alert);
    if (!flaky || calls.size() > 1) {
      call.sendResponseHeaders(flaky && calls.size() == 2 ? 503 : 204, -1);
      call.close();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
