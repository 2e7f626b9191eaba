package org.remblai.ingest.draft;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** The editor's routes. A page's id is a query parameter, since it may hold slashes and dots. */
@Path("/api/v1/collections/{collection}")
@Tag(name = "Editor")
public class DraftRoutes {
  private final Drafts drafts;
  private final EditorContents worksheets;

  DraftRoutes(Drafts drafts, EditorContents worksheets) {
    this.drafts = drafts;
    this.worksheets = worksheets;
  }

  @GET
  @Path("worksheet")
  @Operation(
      summary =
          "Give a page's text and boxes, the form of its records, and what systems extracted from it")
  public EditorContent worksheet(
      @RestPath String collection, @RestQuery @DefaultValue("") String page) {
    return worksheets.of(collection, page);
  }

  @GET
  @Path("draft")
  @Operation(summary = "Give a page's draft, or its truth where no work is under way")
  public DraftReport read(@RestPath String collection, @RestQuery @DefaultValue("") String page) {
    return drafts.read(collection, page);
  }

  @PUT
  @Path("draft")
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Save a page's draft",
      description = "409 unless its version is the present one.")
  public DraftReport save(
      @RestPath String collection,
      @RestQuery @DefaultValue("") String page,
      @Nullable Draft draft) {
    if (draft == null) {
      throw new BadInputException("the request has no body; give the draft as JSON");
    }
    return drafts.save(collection, page, draft);
  }

  @POST
  @Path("draft/complete")
  @Operation(
      summary = "Make a page's draft its truth, in a new version",
      description = "409 if the draft or the page's truth has changed.")
  public DraftReport complete(
      @RestPath String collection,
      @RestQuery @DefaultValue("") String page,
      @RestQuery int version) {
    return drafts.complete(collection, page, version);
  }
}
