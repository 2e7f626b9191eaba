package org.remblai.service.access;

import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/** Signs in the holder of a token. Any other caller is left to OIDC. */
@Singleton
class TokenMechanism implements HttpAuthenticationMechanism {

  private final Access access;

  TokenMechanism(Access access) {
    this.access = access;
  }

  @Override
  public Uni<SecurityIdentity> authenticate(
      RoutingContext exchange, IdentityProviderManager providers) {
    return Uni.createFrom()
        .optional(
            access
                .roleOf(exchange.request().getHeader("Authorization"))
                .map(TokenMechanism::holder));
  }

  /** None: {@link AccessFilter} makes the challenge, with a sentence. */
  @Override
  public Uni<ChallengeData> getChallenge(RoutingContext exchange) {
    return Uni.createFrom().nullItem();
  }

  /** Before OIDC, which would refuse a bearer token that its provider did not make. */
  @Override
  public int getPriority() {
    return 2 * DEFAULT_PRIORITY;
  }

  private static SecurityIdentity holder(Role role) {
    return QuarkusSecurityIdentity.builder()
        .setPrincipal(new QuarkusPrincipal(role.label))
        .addRole(role.label)
        .build();
  }
}
