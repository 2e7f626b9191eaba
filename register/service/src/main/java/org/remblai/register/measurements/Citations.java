package org.remblai.register.measurements;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.UriInfo;
import java.net.URI;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.remblai.register.ledger.Citation;
import org.remblai.register.ledger.Standing;

/** Cites measurements, with links at the address that readers use. */
@Singleton
public class Citations {
  private final Optional<URI> published;

  Citations(@ConfigProperty(name = "remblai.public-url") Optional<URI> published) {
    this.published = published;
  }

  /**
   * Cites one metric.
   *
   * @param metric null for the headline
   * @param request gives the address, unless the operator has set one
   */
  public Citation cite(Standing measurement, @Nullable String metric, UriInfo request) {
    return Citation.of(measurement, metric, origin(request));
  }

  public String origin(UriInfo request) {
    return published.orElseGet(request::getBaseUri).toString();
  }
}
