package org.remblai.register.web;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.remblai.aligner.set.Slicer;
import org.remblai.aligner.set.Slices;
import org.remblai.common.failure.BadInputException;
import org.remblai.register.choosing.Comparisons;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.measurements.Measurements;
import org.remblai.register.view.RankingView;
import org.remblai.register.view.Section;
import org.remblai.register.view.SlicesView;
import org.remblai.register.view.Templates;

@Path("/measurements")
public class ChoosingPages {
  private final Measurements measurements;
  private final Comparisons comparisons;

  ChoosingPages(Measurements measurements, Comparisons comparisons) {
    this.measurements = measurements;
    this.comparisons = comparisons;
  }

  @GET
  @Path("{id:\\d+}/ranking")
  @Operation(hidden = true)
  public Response ranking(@RestPath long id) {
    LedgerEntry entry = measurements.entry(id);
    String collection = entry.scope().corpus().collection();
    return show(
        "Systems on " + collection,
        "ranking",
        new RankingView(entry, comparisons.ranking(collection, entry)));
  }

  @GET
  @Path("{id:\\d+}/slices")
  @Operation(hidden = true)
  public Response slices(@RestPath long id, @RestQuery @DefaultValue(Slicer.FOLDER) String by) {
    Standing standing = measurements.get(id);
    SlicesView view;
    try {
      view = new SlicesView(standing, comparisons.slices(standing.entry(), by.strip()), null);
    } catch (BadInputException e) {
      view = new SlicesView(standing, new Slices(by, List.of()), e.getMessage());
    }
    return show("Slices of " + id, "slices", view);
  }

  private static Response show(String title, String template, Object view) {
    return Web.page(
        Section.MEASUREMENTS.page(title, Templates.render(template, view), "figures.css"));
  }
}
