package org.remblai.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * How callers prove who they are: by one of two tokens, through OIDC, or on loopback not at all.
 */
@Singleton
class Access {
  private static final Pattern TOKEN = Pattern.compile("[\\w.~+/=-]{16,}");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)([\\w.-]+\\.)?localhost|127(\\.\\d{1,3}){3}|\\[?::1]?");

  private final Map<Role, byte[]> tokens = new EnumMap<>(Role.class);
  private final boolean oidc;

  /** Refuses settings that would leave the service open to the network. */
  Access(
      @ConfigProperty(name = "quarkus.http.host") String host,
      @ConfigProperty(name = "remblai.read-token") Optional<String> read,
      @ConfigProperty(name = "remblai.write-token") Optional<String> write,
      @ConfigProperty(name = "quarkus.oidc.auth-server-url") Optional<String> provider) {
    oidc = provider.isPresent();
    read.ifPresent(token -> accept(Role.READ, token.strip()));
    write.ifPresent(token -> accept(Role.WRITE, token.strip()));
    if (!oidc && tokens.size() == 1) {
      throw new BadInputException(
          "only one of REMBLAI_READ_TOKEN and REMBLAI_WRITE_TOKEN is set; set both");
    }
    if (isOpen() && !isLoopback(host)) {
      throw new BadInputException(
          "on "
              + host
              + " anyone could read and write; set REMBLAI_READ_TOKEN and REMBLAI_WRITE_TOKEN, or REMBLAI_OIDC_URL, or leave REMBLAI_HOST at 127.0.0.1");
    }
  }

  /** Has the settings checked before the service waits for a broker. */
  void start(@Observes @Priority(0) StartupEvent event) {}

  /** Judges a name as it is written: resolving it would trust whoever answers for it. */
  static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  boolean isOpen() {
    return tokens.isEmpty() && !oidc;
  }

  boolean hasProvider() {
    return oidc;
  }

  /** The role of a token, given as a bearer's or as the password of HTTP Basic. */
  Optional<Role> roleOf(@Nullable String authorization) {
    String[] parts = String.valueOf(authorization).strip().split(" +", 2);
    String secret =
        switch (parts.length < 2 ? "" : parts[0].toLowerCase(Locale.ROOT)) {
          case "bearer" -> parts[1];
          case "basic" -> password(parts[1]);
          default -> "";
        };
    return roleOfToken(secret);
  }

  private Optional<Role> roleOfToken(String token) {
    return tokens.keySet().stream()
        .filter(role -> MessageDigest.isEqual(token.getBytes(UTF_8), tokens.get(role)))
        .findFirst();
  }

  private void accept(Role role, String token) {
    if (!TOKEN.matcher(token).matches() || roleOfToken(token).isPresent()) {
      throw new BadInputException(
          "REMBLAI_"
              + role
              + "_TOKEN needs 16 or more letters and digits, unlike the other token's; make one with `openssl rand -hex 24`");
    }
    tokens.put(role, token.getBytes(UTF_8));
  }

  private static String password(String credentials) {
    try {
      String pair = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return pair.substring(pair.indexOf(':') + 1);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
