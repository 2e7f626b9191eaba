package org.remblai.ingest.run;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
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
import org.remblai.common.document.PageMeta;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.PageFailure;
import org.remblai.ingest.protocol.Retried;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.protocol.RunStatus;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.truth.PageMetas;

@Path("/api/v1/runs")
@Tag(name = "Runs")
public class RunRoutes {
  private final Runs runs;
  private final RunReports reports;
  private final PageMetas metas;

  RunRoutes(Runs runs, RunReports reports, PageMetas metas) {
    this.metas = metas;
    this.runs = runs;
    this.reports = reports;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Open a run",
      description = "The same request names the same run, and tries its failed pages again.")
  public RunStatus open(@Nullable RunRequest request) {
    if (request == null) {
      throw new BadInputException("the request has no body; describe the run as JSON");
    }
    return reports.status(runs.open(request));
  }

  @GET
  @Operation(summary = "List the runs, oldest first")
  public Listing<RunStatus> list(@RestQuery @Nullable String after) {
    return Listing.of(reports.statuses(after), RunStatus::id);
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Say how far a run has come")
  public RunStatus get(@RestPath String id) {
    return reports.status(id);
  }

  @GET
  @Path("{id}/task")
  @Transactional
  @Operation(summary = "Give the task that a run was opened with")
  public JsonNode task(@RestPath String id) {
    return Run.named(id, LockModeType.NONE).asked().task();
  }

  @GET
  @Path("{id}/failures")
  @Operation(summary = "List a run's failed pages with their causes")
  public Listing<PageFailure> failures(
      @RestPath String id, @RestQuery @DefaultValue("") String after) {
    return Listing.of(reports.failures(id, after), PageFailure::page);
  }

  @GET
  @Path("{id}/meta")
  @Operation(summary = "List a run's pages with the meta of their truth and predictions")
  public Listing<PageMeta> meta(@RestPath String id, @RestQuery @DefaultValue("") String after) {
    return Listing.of(metas.ofRun(id, after), PageMeta::page);
  }

  @POST
  @Path("{id}/retry")
  @Operation(summary = "Try a run's failed pages again")
  public Retried retry(@RestPath String id) {
    return new Retried(runs.retry(id));
  }

  @POST
  @Path("{id}/resend")
  @Operation(summary = "Have every page scored again, for a register that has lost outcomes")
  public RunStatus resend(@RestPath String id) {
    runs.resend(id);
    return reports.status(id);
  }

  @POST
  @Path("{id}/pause")
  @Operation(summary = "Send out no more pages for now")
  public RunStatus pause(@RestPath String id) {
    return change(id, RunState.PAUSED);
  }

  @POST
  @Path("{id}/resume")
  @Operation(summary = "Go on with a paused run")
  public RunStatus resume(@RestPath String id) {
    return change(id, RunState.OPEN);
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "End a run; what it has extracted is kept")
  public RunStatus cancel(@RestPath String id) {
    return change(id, RunState.CANCELLED);
  }

  private RunStatus change(String id, RunState state) {
    runs.change(id, state);
    return reports.status(id);
  }
}
