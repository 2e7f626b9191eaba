package org.remblai.common.home;

import java.nio.file.Path;

/** The folder of a user's models and local deployment. */
public final class Home {
  private Home() {}

  /** {@code REMBLAI_HOME}, or else {@code ~/.remblai}. It need not exist yet. */
  public static Path folder() {
    String given = System.getenv("REMBLAI_HOME");
    return given == null || given.isBlank()
        ? Path.of(System.getProperty("user.home"), ".remblai")
        : Path.of(given).toAbsolutePath();
  }
}
