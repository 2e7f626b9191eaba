package org.remblai.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A library's web server on the loopback address. It answers /NAME with ALTO that says NAME. */
public final class Library implements AutoCloseable {
  private final HttpServer server;
  private final List<String> requests = new CopyOnWriteArrayList<>();

  public Library() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String name = exchange.getRequestURI().getPath().substring(1);
          boolean first = !requests.contains(name);
          requests.add(name);
          byte[] body = Samples.alto(name).getBytes(UTF_8);
          exchange.getResponseHeaders().add("Location", "/new");
          exchange.getResponseHeaders().add("Retry-After", "1");
          int status =
              switch (name) {
                case "gone" -> 404;
                case "moved" -> 301;
                case "busy" -> first ? 429 : 200;
                default -> 200;
              };
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  public String address(String name) {
    return "http://localhost:" + server.getAddress().getPort() + "/" + name;
  }

  public List<String> requests() {
    return requests;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
