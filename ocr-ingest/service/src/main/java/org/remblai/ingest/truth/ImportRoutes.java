package org.remblai.ingest.truth;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.remblai.ingest.protocol.ImportSummary;
import org.remblai.ingest.store.UploadFile;

@Path("/api/v1/imports")
@Tag(name = "Runs")
public class ImportRoutes {
  private final DocumentStore store;

  ImportRoutes(DocumentStore store) {
    this.store = store;
  }

  @POST
  @Operation(summary = "Store predictions made elsewhere, as JSON Lines")
  public ImportSummary upload(InputStream body) {
    return UploadFile.read(body, store::importFrom);
  }
}
