package org.remblai.ingest.collection;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.multipart.FileUpload;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.CollectionSummary;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.protocol.UnrelatedPages;
import org.remblai.service.http.BodyLimit;

@Path("/api/v1/collections")
@Tag(name = "Collections")
public class CollectionRoutes {
  private final PageStore store;
  private final Uploads uploads;

  CollectionRoutes(PageStore store, Uploads uploads) {
    this.store = store;
    this.uploads = uploads;
  }

  @GET
  @Operation(summary = "List the collections by name")
  public Listing<CollectionSummary> list(@RestQuery @DefaultValue("") String after) {
    return Listing.of(store.summaries(after), CollectionSummary::name);
  }

  @GET
  @Path("{collection}")
  @Operation(summary = "Describe a collection")
  public CollectionSummary get(@RestPath String collection) {
    return store.summary(collection);
  }

  @PUT
  @Path("{collection}/files/{name:.+}")
  @Operation(
      summary = "Upload one OCR file or ZIP archive as the body",
      description = "Its name, such as vol1/0001.xml, gives the ids.")
  @BodyLimit.TakesFiles
  public Receipt file(
      @RestPath String collection,
      @RestPath String name,
      @RestQuery @Nullable String unit,
      @RestQuery @Nullable String encoding,
      @RestQuery @Nullable String language,
      InputStream body) {
    return uploads.file(collection, name, body, unit, encoding, language);
  }

  @POST
  @Path("{collection}/files")
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  @Operation(summary = "Upload OCR files or ZIP archives as parts named \"file\"")
  @BodyLimit.TakesFiles
  public Receipt files(
      @RestPath String collection,
      @RestQuery @Nullable String unit,
      @RestQuery @Nullable String encoding,
      @RestQuery @Nullable String language,
      @RestForm("file") List<FileUpload> files)
      throws IOException {
    if (files.isEmpty()) {
      throw new BadInputException("the form holds no file; send each as a part named \"file\"");
    }
    if (files.stream().anyMatch(file -> file.fileName() == null)) {
      throw new BadInputException(
          "a part of the form has no file name, which its pages' ids come from; give one such as vol1/0001.xml");
    }
    Receipt receipt = Receipt.EMPTY;
    for (FileUpload file : files) {
      try (InputStream body = Files.newInputStream(file.filePath())) {
        receipt =
            receipt.plus(uploads.file(collection, file.fileName(), body, unit, encoding, language));
      }
    }
    return receipt;
  }

  @POST
  @Path("{collection}/pages")
  @Operation(summary = "Upload pages that are already read, as JSON Lines")
  public Receipt pages(@RestPath String collection, InputStream body) throws IOException {
    return uploads.pages(collection, body);
  }

  @POST
  @Path("{collection}/pages/check")
  @Operation(
      summary = "Say which of these pages would replace unrelated text",
      description = "It takes what an upload of pages takes, and stores nothing.")
  public UnrelatedPages check(@RestPath String collection, InputStream body) throws IOException {
    return uploads.check(collection, body);
  }
}
