package org.remblai.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Where tests find the project's files and the public data that lies beside it. */
public final class Checkout {
  private Checkout() {}

  /** A file of the project, by its path from the root. */
  public static Path file(String path) {
    return Path.of(System.getProperty("remblai.root")).resolve(path).normalize();
  }

  /** A file of {@code ../shared}. Without that folder the test is skipped, or fails in CI. */
  public static Path shared(String path) {
    Path shared = file("../shared");
    if (!Files.isDirectory(shared)) {
      String reason = "this test reads public data from " + shared + ", which is absent";
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError(reason);
      }
      System.err.println("Skipped: " + reason);
      Assumptions.abort(reason);
    }
    return shared.resolve(path);
  }
}
