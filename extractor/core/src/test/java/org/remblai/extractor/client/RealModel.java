package org.remblai.extractor.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Assumptions;
import org.remblai.common.model.DownloadProgress;
import org.remblai.testing.Checkout;

/** The smallest real model, fetched once for all test runs. */
final class RealModel {
  static final String NAME = "smollm2-135m";
  static final Path FOLDER =
      Path.of(
          Objects.toString(
              System.getenv("REMBLAI_MODELS"),
              System.getProperty("user.home") + "/.cache/remblai-test-models"));
  static final Path JAR = Checkout.file("extractor/runtime/target/remblai-runtime.jar");

  private RealModel() {}

  static ModelCatalog catalog(Path home) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put("REMBLAI_MODELS", FOLDER.toString());
    environment.put("REMBLAI_CONTEXT", "512");
    return new ModelCatalog(home, environment, JAR);
  }

  static Path gguf(Path home) {
    return FOLDER.resolve(catalog(home).install(NAME, DownloadProgress.SILENT) + ".gguf");
  }

  /** Skips the test with a visible reason, or fails it in CI. */
  static void require(boolean met, String reason) {
    if (!met) {
      assertThat(System.getenv("CI")).as(reason).isNotEqualTo("true");
      System.err.println("Skipped: " + reason);
      Assumptions.abort(reason);
    }
  }
}
