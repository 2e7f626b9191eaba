package org.remblai.register.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.remblai.register.view.Html;
import org.remblai.register.view.Section;
import org.remblai.register.view.Templates;
import org.remblai.register.web.Web;

/** The pages for making truth. Their scripts do the work, through ocr-ingest's routes. */
@Path("/collections")
public class EditorPages {
  private final ImageHosts hosts;

  EditorPages(ImageHosts hosts) {
    this.hosts = hosts;
  }

  @GET
  @Operation(hidden = true)
  public Response collections() {
    return Web.page(
        Section.COLLECTIONS.page(
            "Collections", Templates.render("collections", Map.of()), "collections.js"));
  }

  @GET
  @Path("{collection}")
  @Operation(hidden = true)
  public Response samples(@RestPath String collection) {
    Html body =
        Templates.render(
            "samples", Map.of("collection", collection, "address", address(collection)));
    return Web.page(Section.COLLECTIONS.page(collection, body, "collections.js"));
  }

  @GET
  @Path("{collection}/edit")
  @Operation(hidden = true)
  public Response edit(@RestPath String collection, @RestQuery @DefaultValue("") String page) {
    Html body =
        Templates.render(
            "editor",
            Map.of(
                "collection",
                collection,
                "address",
                address(collection),
                "page",
                page,
                "imageOrigins",
                String.join(" ", hosts.origins())));
    return Web.page(
        Section.COLLECTIONS.page(page, body, "editor.css", "editor.js"), hosts.origins());
  }

  private static String address(String collection) {
    return "/collections/" + URLEncoder.encode(collection, UTF_8).replace("+", "%20");
  }
}
