package org.remblai.ingest.protocol;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Nfc;
import org.remblai.common.json.Json;

/** An event from another program that was set aside. It may be cut short, or no JSON at all. */
public record RefusedEvent(@Nullable String key, String body) {
  /**
   * Whether it may hold content of these pages. Where it cannot be parsed, naming them is enough.
   *
   * @param pages null for the whole collection
   */
  public boolean isAbout(String collection, @Nullable Collection<String> pages) {
    JsonNode event = parsed();
    boolean keyed = key != null && key.startsWith(collection + "/");
    boolean ours =
        event.has("collection")
            ? event.path("collection").asText().equals(collection)
            : keyed || body.contains(quoted(collection));
    return ours && (pages == null || pages.stream().anyMatch(page -> names(event, page)));
  }

  private boolean names(JsonNode event, String page) {
    if (event.hasNonNull("id")) {
      return Nfc.of(event.path("id").asText().strip()).equals(page);
    }
    if (event.hasNonNull("name")) {
      // A file gives its name, less the extension, to its page or to the folder of its pages.
      String stem = Nfc.of(event.path("name").asText()).replaceFirst("(?<=[^/])\\.[^./]*$", "");
      return page.equals(stem) || page.startsWith(stem + "/");
    }
    return Pattern.compile("[\"/]" + Pattern.quote(page) + "([\".]|$)")
        .matcher(body + "\"" + key)
        .find();
  }

  private JsonNode parsed() {
    try {
      return Json.MAPPER.readTree(body);
    } catch (JsonProcessingException notJson) {
      return Json.object();
    }
  }

  private static String quoted(String text) {
    return Json.tree(text).toString();
  }
}
