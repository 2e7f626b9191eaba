package org.remblai.register.web;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;
import org.remblai.register.account.Accounts;
import org.remblai.register.account.Results;
import org.remblai.register.ledger.LiveTotals;
import org.remblai.register.reviews.Reviews;
import org.remblai.register.view.Html;
import org.remblai.register.view.PageListItem;
import org.remblai.register.view.RunView;
import org.remblai.register.view.Section;
import org.remblai.register.view.Templates;

@Path("/runs")
public class RunPages {
  private static final int LISTED = 100;

  private final Accounts accounts;
  private final Results results;
  private final PageViews pages;
  private final Reviews reviews;

  RunPages(Accounts accounts, Results results, PageViews pages, Reviews reviews) {
    this.accounts = accounts;
    this.results = results;
    this.pages = pages;
    this.reviews = reviews;
  }

  @GET
  @Operation(hidden = true)
  public Response list() {
    List<RunView> runs = accounts.latest(LISTED).stream().map(RunView::line).toList();
    return show("Runs", Templates.render("runs", Map.of("runs", runs, "most", LISTED)));
  }

  @GET
  @Path("{run}")
  @Operation(hidden = true)
  public Response run(@RestPath String run, @RestQuery @Nullable String after) {
    LiveTotals totals = totals(run);
    Listing<PageListItem> worst = pages.worst("/runs/" + run, results.held(run), after);
    RunView view =
        new RunView(
            totals,
            worst.items(),
            worst.next(),
            reviews.exists(run) ? reviews.progress(run) : null);
    return show("Run " + run, Templates.render("run", view));
  }

  @GET
  @Path("{run}/page")
  @Operation(hidden = true)
  public Response page(@RestPath String run, @BeanParam PageQuery asked) {
    LiveTotals totals = totals(run);
    return pages.page(
        Section.RUNS,
        "/runs/" + run,
        totals.scope(),
        Templates.render("status", Map.of("standing", totals)),
        results.held(run),
        asked);
  }

  private LiveTotals totals(String run) {
    return accounts
        .totals(run)
        .orElseThrow(
            () ->
                new NotFoundException(
                    "the register knows of no run \""
                        + run
                        + "\"; one that was just opened takes a moment"));
  }

  private static Response show(String title, Html body) {
    return Web.page(Section.RUNS.page(title, body, "figures.css", "runs.js"));
  }
}
