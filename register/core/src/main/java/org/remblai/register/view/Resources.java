package org.remblai.register.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The templates, styles and scripts, which any module may add to under this package. */
public final class Resources {
  private static final Pattern ASSET = Pattern.compile("[a-z][a-z-]*\\.(css|js|svg)");

  private Resources() {}

  /** A file of the folder {@code assets}. */
  public static Optional<String> asset(String name) {
    return ASSET.matcher(name).matches() ? text("assets/" + name) : Optional.empty();
  }

  static Optional<String> text(String path) {
    try (InputStream file = Resources.class.getResourceAsStream(path)) {
      return file == null ? Optional.empty() : Optional.of(new String(file.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
