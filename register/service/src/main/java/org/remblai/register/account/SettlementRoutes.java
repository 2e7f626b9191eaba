package org.remblai.register.account;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.remblai.register.ledger.Settlement;

@Path("/api/v1/settlements")
@Tag(name = "Measurements")
public class SettlementRoutes {
  private final Accounts accounts;

  SettlementRoutes(Accounts accounts) {
    this.accounts = accounts;
  }

  @GET
  @Path("{run}")
  @Operation(summary = "Give the revision at which a run last settled, and its measurement")
  public Settlement get(@RestPath String run) {
    return accounts
        .settlement(run)
        .orElseThrow(
            () -> new NotFoundException("run " + run + " has not settled; ask again later"));
  }
}
