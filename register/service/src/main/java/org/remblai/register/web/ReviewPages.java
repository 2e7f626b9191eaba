package org.remblai.register.web;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.register.review.ReviewProgress;
import org.remblai.register.review.ReviewQuestion;
import org.remblai.register.reviews.Reviews;
import org.remblai.register.view.ReviewView;
import org.remblai.register.view.Section;
import org.remblai.register.view.Templates;

@Path("/review")
public class ReviewPages {
  /** How far the list of the queue reaches past the value that is asked about. */
  private static final int AHEAD = 20;

  private static final int FARTHEST = 500;
  private static final int UNREAD = 40;

  private final Reviews reviews;

  ReviewPages(Reviews reviews) {
    this.reviews = reviews;
  }

  @GET
  @Operation(hidden = true)
  public Response list() {
    return Web.page(
        Section.REVIEW.page(
            "Review", Templates.render("queues", Map.of("queues", reviews.all())), "figures.css"));
  }

  /** The run's queue, or with {@code page} all the values of that page. */
  @GET
  @Path("{run}")
  @Operation(hidden = true)
  public Response review(
      @RestPath String run, @RestQuery @Nullable String page, @RestQuery int at) {
    ReviewProgress progress = reviews.progress(run);
    List<ReviewQuestion> questions =
        page == null
            ? reviews.queue(run, 0, Math.max(0, Math.min(at, FARTHEST)) + AHEAD)
            : all(run, page);
    Map<String, Object> model = new HashMap<>();
    model.put("progress", progress);
    model.put("unread", page == null ? reviews.unread(run, UNREAD) : List.of());
    if (!questions.isEmpty()) {
      int asked = Math.max(0, Math.min(at, questions.size() - 1));
      Reviews.Sheet sheet = reviews.sheet(run, questions.get(asked).page());
      model.put(
          "view",
          new ReviewView(progress, page, questions, asked, sheet.report(), sheet.overlay()));
    }
    return Web.page(
        Section.REVIEW.page(
            "Review", Templates.render("review", model), "page.css", "review.css", "review.js"));
  }

  private List<ReviewQuestion> all(String run, String page) {
    Reviews.Sheet sheet = reviews.sheet(run, page);
    return ReviewQuestion.all(page, sheet.report(), sheet.overlay());
  }
}
