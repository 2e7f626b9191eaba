package org.remblai.register.origin;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.ext.web.Router;
import io.vertx.httpproxy.HttpProxy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Gives clients one origin, by passing the routes of ocr-ingest on to it. */
@Singleton
class IngestForwarding {
  private static final List<String> ROUTES =
      List.of("collections", "imports", "runs", "dead-letters");

  /**
   * Adds the routes.
   *
   * @param ingest empty where ocr-ingest shares this process, and so serves them itself
   */
  void install(
      @Observes Router router,
      Vertx vertx,
      @ConfigProperty(name = "remblai.ingest-url") Optional<URI> ingest) {
    ingest.ifPresent(
        url -> {
          boolean tls = "https".equals(url.getScheme());
          int port = url.getPort() >= 0 ? url.getPort() : tls ? 443 : 80;
          HttpProxy proxy =
              HttpProxy.reverseProxy(
                      vertx.createHttpClient(
                          new HttpClientOptions().setSsl(tls).setMaxPoolSize(32)))
                  .origin(port, url.getHost());
          ROUTES.forEach(
              route ->
                  router
                      .route("/api/v1/" + route + "*")
                      .handler(exchange -> proxy.handle(exchange.request())));
        });
  }
}
