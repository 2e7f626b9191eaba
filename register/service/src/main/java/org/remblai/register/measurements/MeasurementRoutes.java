package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;

@Path("/api/v1/measurements")
@Tag(name = "Measurements")
public class MeasurementRoutes {
  private final Ledger ledger;

  MeasurementRoutes(Ledger ledger) {
    this.ledger = ledger;
  }

  @GET
  @Operation(summary = "List the ledger's entries, oldest first")
  public Listing<ObjectNode> list(
      @RestQuery long after,
      @RestQuery @Nullable String collection,
      @RestQuery @Nullable String run) {
    return Listing.of(
        ledger.after(after, collection, run).stream().map(StoredEntry::served).toList(),
        entry -> entry.get("id"));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Give one entry: a scope with all its metrics")
  public ObjectNode get(@RestPath long id) {
    return ledger.stored(id).served();
  }
}
