package org.remblai.register.choosing;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.set.Slicer;
import org.remblai.aligner.set.Slices;
import org.remblai.common.failure.BadInputException;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.measurements.Measurements;
import org.remblai.register.rank.Ranking;

@Path("/api/v1")
@Tag(name = "Measurements")
public class ComparisonRoutes {
  private final Measurements measurements;
  private final Comparisons comparisons;

  ComparisonRoutes(Measurements measurements, Comparisons comparisons) {
    this.measurements = measurements;
    this.comparisons = comparisons;
  }

  @GET
  @Path("ranking")
  @Operation(
      summary = "Rank the systems of a collection",
      description =
          "It takes the latest result of each system, on the truth and under the instrument of the newest.")
  public Ranking ranking(@RestQuery @Nullable String collection) {
    if (StringUtils.isBlank(collection)) {
      throw new BadInputException("a ranking is of one collection; add ?collection=NAME");
    }
    return comparisons.ranking(requireNonNull(collection), null);
  }

  @GET
  @Path("measurements/{id}/ranking")
  @Operation(
      summary = "Rank the systems that were measured on this truth and under this instrument")
  public Ranking rankingLike(@RestPath long id) {
    LedgerEntry entry = measurements.entry(id);
    return comparisons.ranking(entry.scope().corpus().collection(), entry);
  }

  @GET
  @Path("measurements/{id}/slices")
  @Operation(
      summary =
          "Give a measurement's figures for each value of a key of meta, of a field, or of folder")
  public Slices slices(@RestPath long id, @RestQuery @DefaultValue(Slicer.FOLDER) String by) {
    return comparisons.slices(measurements.entry(id), by);
  }
}
