package org.remblai.service.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Collection;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.remblai.common.json.Json;

/** Makes the routes write JSON as the events and the command line do. */
@Singleton
public class JsonMapping {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return Json.MAPPER;
  }

  /**
   * Quarkus would answer a browser's {@code Accept: text/html} with a record's {@code toString}.
   */
  @ServerResponseFilter
  void alwaysJson(ContainerResponseContext response) {
    Object entity = response.getEntity();
    if (response.getStatus() < 400
        && (entity instanceof Record
            || entity instanceof JsonNode
            || entity instanceof Collection)) {
      response.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, "application/json;charset=UTF-8");
    }
  }
}
