package org.remblai.service.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.service.retry.Faults;

/** Every failure of a route, as an RFC 9457 problem whose {@code detail} is a sentence. */
public class Problems {
  private static final Logger LOG = Logger.getLogger(Problems.class);

  public static final String TYPE = "application/problem+json";

  /** The body of every failure. */
  public record Problem(String title, int status, String detail) {
    Problem(int status, String detail) {
      this(Response.Status.fromStatusCode(status).getReasonPhrase(), status, detail);
    }
  }

  /**
   * Answers a request that reaches no route. Its body is let run out, so that the client reads
   * this.
   */
  public static void send(RoutingContext exchange, int status, String detail) {
    if (!exchange.request().isEnded()) {
      exchange.request().resume();
    }
    exchange
        .response()
        .setStatusCode(status)
        .putHeader("Content-Type", TYPE)
        .end(body(status, detail));
  }

  public static Buffer body(int status, String detail) {
    return Buffer.buffer(Json.bytes(new Problem(status, detail)));
  }

  @ServerExceptionMapper({
    Exception.class,
    WebApplicationException.class,
    MismatchedInputException.class
  })
  Response answer(Exception fault, UriInfo request) {
    if (ExceptionUtils.indexOfType(fault, BadInputException.class) >= 0) {
      return problem(400, Faults.describe(fault));
    }
    Optional<String> malformed =
        fault instanceof NotFoundException
                && ExceptionUtils.getRootCause(fault) instanceof NumberFormatException number
            ? MalformedRequests.describeQuery(number, request)
            : MalformedRequests.describe(fault);
    if (malformed.isPresent()) {
      return problem(400, malformed.get());
    }
    if (fault instanceof WebApplicationException http) {
      return http.getCause() instanceof JsonProcessingException json
          ? malformed(json)
          : problem(http.getResponse().getStatus(), String.valueOf(http.getMessage()));
    }
    if (fault instanceof JsonProcessingException json) {
      return malformed(json);
    }
    if (Faults.passing(fault)) {
      return problem(
          503, "the service cannot do that now (" + Faults.describe(fault) + "); try again");
    }
    LOG.error("A request failed", fault);
    return problem(500, "the service failed; its log has the cause");
  }

  private static Response malformed(JsonProcessingException json) {
    String place =
        json instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()
            ? "at \"" + mapping.getPath().get(mapping.getPath().size() - 1).getFieldName() + "\""
            : "(" + json.getOriginalMessage() + ")";
    return problem(
        400, "the request's body is not the JSON expected " + place + "; see /q/openapi");
  }

  private static Response problem(int status, String detail) {
    return Response.status(status).type(TYPE).entity(new Problem(status, detail)).build();
  }
}
