package org.remblai.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.remblai.common.json.Json;
import org.remblai.testing.Checkout;

/** What this build and earlier ones wrote, as {@code deploy/local/freeze} kept it. */
final class Frozen {
  static final Path FOLDER = Checkout.file("deploy/local/src/test/frozen");

  private Frozen() {}

  static List<Path> events() throws IOException {
    return samples("events-");
  }

  static List<Path> databases() throws IOException {
    return samples("database-");
  }

  static JsonNode json(Path file) throws IOException {
    return Json.MAPPER.readTree(file.toFile());
  }

  /** The values of the earlier JSON that the later lacks or has changed. It may have more keys. */
  static List<String> lost(String place, JsonNode earlier, JsonNode later) {
    List<String> lost = new ArrayList<>();
    if (earlier.isObject()) {
      earlier
          .properties()
          .forEach(
              key ->
                  lost.addAll(
                      lost(place + "/" + key.getKey(), key.getValue(), later.path(key.getKey()))));
    } else if (earlier.isArray() && earlier.size() == later.size()) {
      for (int i = 0; i < earlier.size(); i++) {
        lost.addAll(lost(place + "/" + i, earlier.get(i), later.path(i)));
      }
    } else if (!earlier.equals(later)) {
      lost.add(place);
    }
    return lost;
  }

  private static List<Path> samples(String prefix) throws IOException {
    try (Stream<Path> all = Files.list(FOLDER)) {
      return all.filter(sample -> sample.getFileName().toString().startsWith(prefix))
          .sorted()
          .toList();
    }
  }
}
