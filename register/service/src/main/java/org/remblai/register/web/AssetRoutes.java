package org.remblai.register.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.remblai.common.digest.Sha256;
import org.remblai.register.view.Resources;

/** The pages' styles and scripts. A browser keeps each for as long as its digest stays the same. */
@Path("/assets")
public class AssetRoutes {
  private static final Map<String, String> TYPES =
      Map.of("css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  @GET
  @Path("{name}")
  @Operation(hidden = true)
  public Response get(@RestPath String name, Request request) {
    byte[] asset =
        Resources.asset(name)
            .orElseThrow(() -> new NotFoundException("there is no asset " + name))
            .getBytes(UTF_8);
    EntityTag digest = new EntityTag(Sha256.of(asset));
    Response.ResponseBuilder unchanged = request.evaluatePreconditions(digest);
    String type = TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8";
    return (unchanged == null ? Response.ok(asset, type) : unchanged)
        .tag(digest)
        .header("Cache-Control", "no-cache")
        .header("X-Content-Type-Options", "nosniff")
        .build();
  }
}
