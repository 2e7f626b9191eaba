package org.remblai.common.task;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.text.Decoding;

/**
 * What to extract and how to compare it. The extractor reads {@code extract}, and the aligner
 * {@code compare}.
 *
 * @param schema the JSON Schema of one page's result; not present when the task only compares
 * @param continues whether pages of separate files follow one another
 */
public record Task(
    String name,
    Settings schema,
    @Nullable String prompt,
    Settings extract,
    Settings compare,
    Unit unit,
    boolean continues) {

  /** Reads a task file, with the schema and the prompt that it names. */
  public static Task read(Path file) {
    Settings root = checked(SettingsFile.read(file));
    Settings schema = root.get("schema");
    Settings prompt = root.get("prompt");
    return of(
        root,
        root.get("name").text(file.getFileName().toString().replaceFirst("\\.[^.]*$", "")),
        schema.json().isTextual() ? SettingsFile.read(named(file, schema)) : schema,
        prompt.present() ? Decoding.read(named(file, prompt)).replace("\r\n", "\n") : null);
  }

  /** Reads the form that {@link #toJson} writes. It opens no file. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Task fromJson(JsonNode json) {
    Settings root = checked(Settings.of(json, "the task"));
    Settings prompt = root.get("prompt");
    return of(
        root, root.get("name").text(), root.get("schema"), prompt.present() ? prompt.text() : null);
  }

  /** The task of a command that was given none. */
  public static Task unnamed() {
    return fromJson(Json.object().put("name", "default"));
  }

  /** The task in one piece: its schema and the text of its prompt stand in place of their paths. */
  @JsonValue
  public JsonNode toJson() {
    ObjectNode json = Json.object().put("name", name).put("prompt", prompt);
    json.set("schema", schema.present() ? schema.json() : null);
    json.set("extract", extract.present() ? extract.json() : null);
    json.set("compare", compare.present() ? compare.json() : null);
    return json.put("unit", Settings.spelling(unit)).put("continues", continues);
  }

  private static Settings checked(Settings root) {
    return root.allow("name", "schema", "prompt", "extract", "compare", "unit", "continues");
  }

  private static Task of(Settings root, String name, Settings schema, @Nullable String prompt) {
    return new Task(
        name,
        schema,
        prompt,
        root.get("extract"),
        root.get("compare"),
        root.get("unit").choice(Unit.PAGE),
        root.get("continues").flag(false));
  }

  private static Path named(Path task, Settings path) {
    Path file = task.resolveSibling(path.text());
    if (!Files.isRegularFile(file)) {
      throw path.complaint(
          "names " + file + ", which is no file; give a path relative to the task");
    }
    return file;
  }
}
