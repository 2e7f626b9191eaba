package org.remblai.ingest.draft;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.remblai.ingest.image.ImageType;
import org.remblai.ingest.image.Scan;
import org.remblai.service.http.BodyLimit;
import org.remblai.service.openapi.FileTypes;

@Path("/api/v1/collections/{collection}/scan")
@Tag(name = "Editor")
public class ScanRoutes {
  private final Scans scans;

  ScanRoutes(Scans scans) {
    this.scans = scans;
  }

  @POST
  @Operation(
      summary = "Store the scan of a page's sheet, as JPEG or PNG",
      description = "Width and height are those of the original, where the image has been shrunk.")
  @BodyLimit.TakesFiles
  public EditorContent.ScanSize store(
      @RestPath String collection,
      @RestQuery @DefaultValue("") String page,
      @RestQuery int sheet,
      @RestQuery int width,
      @RestQuery int height,
      InputStream body)
      throws IOException {
    EditorContent.ScanSize size =
        new EditorContent.ScanSize(sheet, Math.max(0, width), Math.max(0, height));
    scans.store(collection, page, size, body.readNBytes(Scan.MOST_BYTES + 1));
    return size;
  }

  @GET
  @Operation(summary = "Give the scan of a page's sheet")
  @FileTypes({"image/jpeg", "image/png"})
  public Response image(
      @RestPath String collection, @RestQuery @DefaultValue("") String page, @RestQuery int sheet) {
    byte[] image = scans.image(collection, page, sheet);
    return Response.ok(image, ImageType.of(image).orElseThrow().mediaType()).build();
  }
}
