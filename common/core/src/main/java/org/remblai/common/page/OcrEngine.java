package org.remblai.common.page;

import java.util.Objects;

/**
 * What read a scan for Remblai.
 *
 * @param settings as the engine's own command line takes them
 */
public record OcrEngine(String name, String version, String settings) {
  public OcrEngine {
    name = Objects.requireNonNullElse(name, "");
    version = Objects.requireNonNullElse(version, "");
    settings = Objects.requireNonNullElse(settings, "");
  }

  @Override
  public String toString() {
    return name + " " + version + " (" + settings + ")";
  }
}
