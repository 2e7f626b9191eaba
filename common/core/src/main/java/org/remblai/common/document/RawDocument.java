package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.outcome.Effort;

/**
 * A document that is not parsed yet: small to keep, and ready for any thread to parse.
 *
 * @param line where {@code json} starts in {@code file}
 * @param wrapped whether {@code json} is a line of JSON Lines, with the document under "data"
 */
public record RawDocument(String id, String json, Path file, int line, boolean wrapped) {
  /** The file, and the line where that tells documents apart. */
  public String place() {
    return wrapped ? file + ", line " + line : file.toString();
  }

  public RawDocument withJson(String other) {
    return new RawDocument(id, other, file, line, wrapped);
  }

  public Document parse() {
    JsonText text = new JsonText(json, file, line);
    if (!wrapped) {
      return new Document(id, text.unfenced().parse());
    }
    JsonNode whole = text.parse();
    JsonNode data = whole.get("data");
    if (data == null) {
      throw new BadInputException(place() + ": there is no \"data\"; " + JsonLines.REMEDY);
    }
    JsonNode grounding = whole.path("grounding");
    JsonNode confidence = whole.path("confidence");
    return new Document(
        id,
        data.isTextual() ? reply(data) : data,
        confidence.isObject() ? confidence : null,
        whole.path("learnt").booleanValue(),
        whole.get("meta"),
        grounding.isObject() ? grounding : null,
        Effort.reported(whole.path("usage")),
        whole.path("text").textValue());
  }

  /** A model's reply that was saved as a string stands for the JSON in it. */
  private JsonNode reply(JsonNode string) {
    String inside = new JsonText(string.textValue(), file, line).unfenced().text().strip();
    return inside.startsWith("{") || inside.startsWith("[")
        ? new JsonText(inside.replace('\n', ' ').replace('\r', ' '), file, line).parse()
        : string;
  }
}
