package org.remblai.cli.terminal;

import java.util.Objects;

/** A question for the person at the terminal. */
public final class Prompt {
  private Prompt() {}

  /** False in a script: when input or output is redirected, nobody can be asked. */
  public static boolean possible() {
    return Boolean.getBoolean("remblai.interactive");
  }

  /** Whether they answer yes. Anything else, and no terminal, is no. */
  public static boolean agrees(String question) {
    String answer =
        possible()
            ? Objects.requireNonNull(System.console()).readLine("%s [y/N] ", question)
            : null;
    return answer != null && answer.strip().matches("(?i)y(es)?");
  }
}
