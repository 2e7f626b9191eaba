package org.remblai.register.reviews;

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
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Listing;
import org.remblai.register.review.Confirmation;
import org.remblai.register.review.DecisionRequest;
import org.remblai.register.review.Publication;
import org.remblai.register.review.ReviewProgress;
import org.remblai.register.review.ReviewQuestion;

@Path("/api/v1/reviews")
@Tag(name = "Review")
public class ReviewRoutes {
  private final Reviews reviews;
  private final TruthPublisher truth;

  ReviewRoutes(Reviews reviews, TruthPublisher truth) {
    this.reviews = reviews;
    this.truth = truth;
  }

  @GET
  @Operation(summary = "List the reviews of the latest runs whose values have a confidence")
  public Listing<ReviewProgress> list() {
    return new Listing<>(reviews.all(), null);
  }

  @GET
  @Path("{run}")
  @Operation(summary = "Say how far the review of a run has come")
  public ReviewProgress get(@RestPath String run) {
    return reviews.progress(run);
  }

  @GET
  @Path("{run}/queue")
  @Operation(summary = "List the values that await a decision, the lowest confidence first")
  public Listing<ReviewQuestion> queue(@RestPath String run, @RestQuery int after) {
    int from = Math.max(0, after);
    long open = reviews.progress(run).open();
    long next = (long) from + Listing.SIZE;
    return new Listing<>(
        reviews.queue(run, from, Listing.SIZE), next < open ? Long.toString(next) : null);
  }

  @GET
  @Path("{run}/values")
  @Operation(summary = "List all the values of one page, with the decisions on them")
  public Listing<ReviewQuestion> values(
      @RestPath String run, @RestQuery @DefaultValue("") String page) {
    Reviews.Sheet sheet = reviews.sheet(run, page);
    return new Listing<>(ReviewQuestion.all(page, sheet.report(), sheet.overlay()), null);
  }

  @POST
  @Path("{run}/decisions")
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Accept, correct or remove a value",
      description = "A null verdict takes the decision back.")
  public ReviewProgress decide(@RestPath String run, @Nullable DecisionRequest ruling) {
    reviews.decide(run, present(ruling));
    return reviews.progress(run);
  }

  @POST
  @Path("{run}/confirmations")
  @Consumes(MediaType.APPLICATION_JSON)
  @Operation(summary = "Say that a whole page was read, so that it may become truth")
  public ReviewProgress confirm(@RestPath String run, @Nullable Confirmation confirmation) {
    reviews.confirm(run, present(confirmation));
    return reviews.progress(run);
  }

  @POST
  @Path("{run}/publications")
  @Operation(summary = "Send up to 200 confirmed pages to the truth, as one version")
  public Publication publish(@RestPath String run) {
    return reviews.publish(run, truth);
  }

  private static <T> T present(@Nullable T body) {
    if (body == null) {
      throw new BadInputException("the request has no body; name the page in JSON");
    }
    return body;
  }
}
