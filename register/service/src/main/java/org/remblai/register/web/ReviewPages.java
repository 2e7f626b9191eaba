package org.remblai.register.web;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestCookie;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Pointers;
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

  /**
   * The run's queue, or with {@code page} all the values of that page.
   *
   * @param on with {@code pointer}, the page and the value to ask about, in place of the one {@code
   *     at} a position
   * @param reviewer names the browser, whose queue lacks what others are looking at
   */
  @GET
  @Path("{run}")
  @Operation(hidden = true)
  public Response review(
      @RestPath String run,
      @RestQuery @Nullable String page,
      @RestQuery int at,
      @RestQuery @Nullable String on,
      @RestQuery @DefaultValue("") String pointer,
      @RestCookie("remblai-reviewer") @DefaultValue("") String reviewer) {
    ReviewProgress progress = reviews.progress(run);
    List<ReviewQuestion> questions =
        new ArrayList<>(
            page == null
                ? reviews.queue(progress, reviewer, Math.max(0, Math.min(at, FARTHEST)) + AHEAD)
                : all(run, page));
    int wanted = on == null ? at : include(questions, run, on, pointer);
    Map<String, Object> model = new HashMap<>();
    model.put("progress", progress);
    model.put("unread", page == null ? reviews.unread(run, UNREAD) : List.of());
    if (!questions.isEmpty()) {
      int asked = Math.max(0, Math.min(wanted, questions.size() - 1));
      Reviews.Sheet sheet = reviews.sheet(run, questions.get(asked).page());
      model.put(
          "view",
          new ReviewView(progress, page, questions, asked, sheet.report(), sheet.overlay()));
    }
    return Web.page(
        Section.REVIEW.page(
            "Review", Templates.render("review", model), "page.css", "review.css", "review.js"));
  }

  /**
   * The position of a value, or of what was corrected or removed around it. It is added if need be.
   */
  private int include(List<ReviewQuestion> questions, String run, String page, String pointer) {
    Reviews.Sheet sheet = reviews.sheet(run, page);
    String shown = pointer.startsWith("/") ? pointer : "";
    while (sheet.overlay().overruled(shown)) {
      shown = Pointers.parent(shown);
    }
    ReviewQuestion question = ReviewQuestion.of(page, shown, sheet.report(), sheet.overlay());
    if (!questions.contains(question)) {
      questions.add(question);
    }
    return questions.indexOf(question);
  }

  private List<ReviewQuestion> all(String run, String page) {
    Reviews.Sheet sheet = reviews.sheet(run, page);
    return ReviewQuestion.all(page, sheet.report(), sheet.overlay());
  }
}
