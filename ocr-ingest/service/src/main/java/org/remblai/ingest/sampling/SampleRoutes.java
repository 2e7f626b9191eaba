package org.remblai.ingest.sampling;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Listing;
import org.remblai.ingest.sample.SampleRequest;
import org.remblai.ingest.sample.SampleSummary;
import org.remblai.ingest.sample.SampledPage;
import org.remblai.ingest.sample.TruthPage;
import org.remblai.ingest.sample.Use;

@Path("/api/v1/collections/{collection}")
@Tag(name = "Samples")
public class SampleRoutes {
  private final Samples samples;
  private final SampleReports reports;

  SampleRoutes(Samples samples, SampleReports reports) {
    this.samples = samples;
    this.reports = reports;
  }

  @GET
  @Path("samples")
  @Operation(summary = "List the samples with their progress")
  public Listing<SampleSummary> list(@RestPath String collection) {
    return Listing.of(reports.summaries(collection), SampleSummary::use);
  }

  @POST
  @Path("samples/{use}")
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(summary = "Draw or extend a sample", description = "The use is learning or measuring.")
  public SampleSummary draw(
      @RestPath String collection, @RestPath String use, @Nullable SampleRequest request) {
    if (request == null) {
      throw new BadInputException("the request has no body; give the sample's size as JSON");
    }
    return samples.draw(collection, Use.named(use), request);
  }

  @GET
  @Path("samples/{use}/pages")
  @Operation(summary = "List a sample's pages in the order of the draw")
  public Listing<SampledPage> pages(
      @RestPath String collection, @RestPath String use, @RestQuery int after) {
    return Listing.of(reports.pages(collection, Use.named(use), after), SampledPage::position);
  }

  @GET
  @Path("lessons")
  @Operation(
      summary = "List the pages that have truth, with it, except those set apart for measuring")
  public Listing<TruthPage> lessons(
      @RestPath String collection, @RestQuery @DefaultValue("") String after) {
    return Listing.of(reports.lessons(collection, after), lesson -> lesson.page().id());
  }
}
