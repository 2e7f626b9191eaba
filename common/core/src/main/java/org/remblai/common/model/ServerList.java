package org.remblai.common.model;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.remblai.common.task.Settings;
import org.remblai.common.task.SettingsFile;

/** The model servers that the operator configured in {@code servers.yaml}. */
public final class ServerList {
  public record Configured(Endpoint endpoint, Server server) {}

  private final Path file;
  private final Map<String, String> environment;

  public ServerList(Path file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
  }

  public Set<String> names() {
    return read().keySet();
  }

  public Optional<Configured> named(String name) {
    return Optional.ofNullable(read().get(name)).map(this::configured);
  }

  /** Whether this is a plain HTTP address, with no password that a message might show. */
  public static boolean isAddress(String url) {
    try {
      URI uri = URI.create(url);
      return url.matches("https?://[^?#]*") && uri.getHost() != null && uri.getUserInfo() == null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private Map<String, Settings> read() {
    return Files.exists(file) ? SettingsFile.read(file).members() : Map.of();
  }

  private Configured configured(Settings settings) {
    settings.allow("url", "model", "key-variable", "context", "concurrency", "timeout");
    Settings url = settings.get("url");
    if (!isAddress(url.text())) {
      throw url.complaint("is not an address; write it as http://host:port");
    }
    Settings variable = settings.get("key-variable");
    String key = variable.present() ? environment.get(variable.text()) : null;
    if (variable.present() && key == null) {
      throw variable.complaint("names " + variable.text() + ", which is not set; export it");
    }
    Settings model = settings.get("model");
    int timeout = settings.get("timeout").whole(1, 86_400, (int) Server.TIMEOUT.toSeconds());
    return new Configured(
        new Endpoint(url.text(), key == null ? null : key.strip()),
        new Server(
            model.present() ? model.text() : null,
            settings.get("context").whole(256, 10_000_000, 0),
            settings.get("concurrency").whole(1, 256, 1),
            Duration.ofSeconds(timeout)));
  }
}
