package org.remblai.register.web;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.remblai.common.json.Json;
import org.remblai.register.view.Html;
import org.remblai.register.view.Section;
import org.remblai.register.view.Templates;

/** Shows someone whose browser asked for a page the problem that a program would get as JSON. */
public class ProblemPages {
  @ServerResponseFilter
  void show(ContainerRequestContext request, ContainerResponseContext response) {
    if (String.valueOf(response.getMediaType()).startsWith("application/problem+json")
        && String.valueOf(request.getHeaderString("Accept")).contains("text/html")
        && !request.getUriInfo().getPath().startsWith("/api/")) {
      JsonNode problem = Json.tree(response.getEntity());
      String title = problem.path("title").asText();
      Html body =
          Templates.render(
              "problem", Map.of("title", title, "detail", problem.path("detail").asText()));
      Response page = Web.page(Section.RUNS.page(title, body));
      response.getHeaders().putAll(page.getHeaders());
      response.setEntity(page.getEntity());
    }
  }
}
