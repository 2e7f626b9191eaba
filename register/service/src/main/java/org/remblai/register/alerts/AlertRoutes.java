package org.remblai.register.alerts;

import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.register.measurements.Measurements;
import org.remblai.register.measurements.NumberedEvents;
import org.remblai.register.monitor.RunAlert;

@Path("/api/v1/alerts")
@Tag(name = "Alerts")
public class AlertRoutes {
  private final Alerts alerts;

  AlertRoutes(Alerts alerts) {
    this.alerts = alerts;
  }

  @GET
  @Operation(
      summary = "List alerts, oldest first",
      description = "`open=true` leaves out those that were acknowledged.")
  public Listing<RunAlert> list(
      @RestQuery @Nullable String run,
      @RestQuery boolean open,
      @RestQuery @DefaultValue("0") String after) {
    return Listing.of(alerts.after(Measurements.id(after), run, open), RunAlert::id);
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Give one alert")
  public RunAlert get(@RestPath long id) {
    return alerts.get(id).orElseThrow(() -> unknown(id));
  }

  @POST
  @Path("{id}/acknowledge")
  @Operation(summary = "Say that an alert has been seen; saying it again changes nothing")
  public RunAlert acknowledge(@RestPath long id) {
    return alerts.acknowledge(id).orElseThrow(() -> unknown(id));
  }

  @GET
  @Path("events")
  @Blocking
  @Produces(MediaType.SERVER_SENT_EVENTS)
  @Operation(
      summary = "Stream new alerts as server-sent events",
      description =
          "An event's id is its alert's. Last-Event-ID, or else `after`, resumes with no gap.")
  public Multi<OutboundSseEvent> stream(
      @RestHeader("Last-Event-ID") @Nullable String resumed,
      @RestQuery @Nullable String after,
      Sse sse) {
    return new NumberedEvents(
            sse,
            alerts::last,
            id -> alerts.after(id, null, false).stream().map(Json::tree).toList(),
            alert -> "alert")
        .stream(resumed, after);
  }

  private static NotFoundException unknown(long id) {
    return new NotFoundException("there is no alert " + id + "; see `remblai alerts`");
  }
}
