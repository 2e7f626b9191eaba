package org.remblai.register.exports;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.BiConsumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.remblai.register.account.Results;
import org.remblai.register.export.Export;
import org.remblai.register.export.ExportFormat;
import org.remblai.register.export.MeasurementRows;
import org.remblai.register.export.Records;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.measurements.Citations;
import org.remblai.register.measurements.Filter;
import org.remblai.register.measurements.Measurements;
import org.remblai.register.review.PageHistory;
import org.remblai.register.review.ReviewedPage;
import org.remblai.register.reviews.Reviews;
import org.remblai.register.tally.PageOutcome;
import org.remblai.service.openapi.FileTypes;

@Path("/api/v1")
@Tag(name = "Export")
public class ExportRoutes {
  private final Measurements measurements;
  private final Results results;
  private final Reviews reviews;
  private final Citations citations;

  ExportRoutes(Measurements measurements, Results results, Reviews reviews, Citations citations) {
    this.measurements = measurements;
    this.results = results;
    this.reviews = reviews;
    this.citations = citations;
  }

  @GET
  @Path("measurements/{id}/records")
  @Operation(summary = "Give the records behind a measurement, as reviewed, in JSON Lines or CSV")
  @FileTypes({"application/x-ndjson", "text/csv"})
  public Response records(@RestPath long id, @RestQuery @DefaultValue("jsonl") String format)
      throws IOException {
    Standing measurement = measurements.get(id);
    return download(
        Records.of(
            measurement,
            action -> measurement.entry().sources().forEach(source -> reviewed(source, action))),
        ExportFormat.parse(format),
        "records-" + id);
  }

  @GET
  @Path("exports/measurements")
  @Operation(summary = "Give measurements with their scopes and statuses, in JSON Lines or CSV")
  @FileTypes({"application/x-ndjson", "text/csv"})
  public Response measurements(
      @BeanParam Filter filter, @RestQuery @DefaultValue("jsonl") String format, UriInfo request)
      throws IOException {
    return download(
        MeasurementRows.of(
            action -> measurements.all(filter).forEach(action), citations.origin(request)),
        ExportFormat.parse(format),
        "measurements");
  }

  private void reviewed(LedgerEntry.Source source, BiConsumer<PageOutcome, ReviewedPage> action) {
    results.forEachBatch(
        source,
        batch -> {
          Map<String, PageHistory> histories =
              reviews.histories(
                  source.collection(), batch.stream().map(PageOutcome::page).toList());
          for (PageOutcome page : batch) {
            PageHistory history = histories.get(page.page());
            action.accept(
                page,
                history == null || page.report().data().isMissingNode()
                    ? ReviewedPage.unreviewed(page.report())
                    : history.on(page.report().data()).applyTo(page.report()));
          }
        });
  }

  /** It is written out before it is sent, so that a fault halfway is an error and no short file. */
  private static Response download(Export<?> export, ExportFormat format, String name)
      throws IOException {
    java.nio.file.Path file = Files.createTempFile("remblai-export", null);
    try {
      try (OutputStream out = Files.newOutputStream(file)) {
        export.write(format, out);
      }
      return Response.ok(Files.newInputStream(file), format.mediaType())
          .header("Content-Disposition", "attachment; filename=" + name + "." + format)
          .build();
    } finally {
      Files.delete(file);
    }
  }
}
