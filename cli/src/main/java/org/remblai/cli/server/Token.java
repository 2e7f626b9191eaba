package org.remblai.cli.server;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * What a command shows the services. It comes from the environment: other users can see arguments.
 */
final class Token {
  /** The last two are the services' own, so that whoever starts them need set nothing more. */
  private static final List<String> VARIABLES =
      List.of("REMBLAI_TOKEN", "REMBLAI_WRITE_TOKEN", "REMBLAI_READ_TOKEN");

  private Token() {}

  static @Nullable String of(Map<String, String> environment) {
    for (String variable : VARIABLES) {
      String token = environment.getOrDefault(variable, "").strip();
      if (!token.matches("\\p{Graph}*")) {
        throw new BadInputException(
            variable + " holds a space or a character outside ASCII; give the token alone");
      }
      if (!token.isEmpty()) {
        return token;
      }
    }
    return null;
  }
}
