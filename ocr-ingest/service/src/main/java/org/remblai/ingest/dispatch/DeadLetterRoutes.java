package org.remblai.ingest.dispatch;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.Retried;
import org.remblai.ingest.protocol.SetAside;

@Path("/api/v1/dead-letters")
@Tag(name = "Runs")
public class DeadLetterRoutes {
  private final DeadLetters letters;

  DeadLetterRoutes(DeadLetters letters) {
    this.letters = letters;
  }

  @GET
  @Operation(summary = "List the records that were set aside and belong to no page")
  public Listing<SetAside> list(@RestQuery long after) {
    return Listing.of(letters.list(after), SetAside::id);
  }

  @POST
  @Path("{id}/retry")
  @Operation(summary = "Send a dead letter to its topic again")
  public Retried retry(@RestPath long id) {
    letters.retry(id);
    return new Retried(1);
  }

  @POST
  @Path("{id}/drop")
  @Operation(summary = "Take a dead letter off the list")
  public Retried drop(@RestPath long id) {
    letters.drop(id);
    return new Retried(0);
  }
}
