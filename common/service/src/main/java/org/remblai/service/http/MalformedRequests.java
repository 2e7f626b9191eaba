package org.remblai.service.http;

import jakarta.ws.rs.core.UriInfo;
import java.io.CharConversionException;
import java.io.UnsupportedEncodingException;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises the failures of a library that are the request's fault, and says what to mend. */
final class MalformedRequests {
  private static final String FRAMEWORK = "org.jboss.resteasy.reactive.";

  private MalformedRequests() {}

  /** Empty when the fault is the service's own. */
  static Optional<String> describe(Throwable fault) {
    Throwable cause = ExceptionUtils.getRootCause(fault);
    // These parsers throw plain exceptions, so only the thrower tells them from a full disk.
    String thrower =
        cause.getStackTrace().length == 0 ? "" : cause.getStackTrace()[0].getClassName();
    if (thrower.startsWith(FRAMEWORK + "server.core.multipart.")) {
      return Optional.of(
          "the multipart form is malformed or cut short; check its boundary and the headers of each part");
    } else if (thrower.startsWith(FRAMEWORK + "common.headers.")) {
      return Optional.of(
          "a header cannot be read (" + cause.getMessage() + "); check Accept and Content-Type");
    } else if (cause instanceof UnsupportedEncodingException
        || cause instanceof CharConversionException) {
      return Optional.of(
          "the request's text cannot be decoded (" + cause.getMessage() + "); send it in UTF-8");
    }
    String state = cause instanceof SQLException sql ? String.valueOf(sql.getSQLState()) : "";
    return switch (state) {
      case "22021" -> Optional.of("a name in the request holds the character NUL; take it out");
      case "22003" -> Optional.of("a number in the request is too large; give a smaller one");
      case "54000" -> Optional.of("a name in the request is too long to be stored; shorten it");
      default -> Optional.empty();
    };
  }

  /** Jakarta REST answers 404 when a query parameter is not the number that its route takes. */
  static Optional<String> describeQuery(NumberFormatException fault, UriInfo request) {
    String given =
        StringUtils.removeEnd(StringUtils.substringAfter(fault.getMessage(), "\""), "\"");
    return request.getQueryParameters().entrySet().stream()
        .filter(parameter -> parameter.getValue().contains(given))
        .findFirst()
        .map(
            parameter ->
                "%s is \"%s\"; give a number that it can take"
                    .formatted(parameter.getKey(), given));
  }
}
