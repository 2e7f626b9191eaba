package org.remblai.ingest.withdrawal;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.protocol.WithdrawalReceipt;
import org.remblai.ingest.protocol.WithdrawalRequest;
import org.remblai.ingest.store.Tables;
import org.remblai.service.sql.TableSpace;

@Path("/api/v1/collections/{collection}/withdrawals")
@Tag(name = "Collections")
public class WithdrawalRoutes {
  private final Withdrawals withdrawals;
  private final TableSpace space;

  WithdrawalRoutes(Withdrawals withdrawals, Tables tables) {
    this.withdrawals = withdrawals;
    this.space = new TableSpace(tables.sql());
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Take pages out of all later figures, and erase them if asked",
      description =
          "The register has done its part once /withdrawals/{collection}/{revision} answers.")
  public WithdrawalReceipt withdraw(
      @RestPath String collection, @Nullable WithdrawalRequest request) {
    if (request == null) {
      throw new BadInputException("the request has no body; name the pages as JSON");
    }
    WithdrawalReceipt receipt = withdrawals.withdraw(collection, request);
    if (request.erase()) {
      space.reclaim(IngestStorageRoutes.KINDS.keySet());
    }
    return receipt;
  }
}
