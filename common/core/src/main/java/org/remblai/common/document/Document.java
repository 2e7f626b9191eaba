package org.remblai.common.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.Effort;
import org.remblai.common.outcome.Headings;

/**
 * The records of one page, true or predicted.
 *
 * @param confidence the probability that each value is right, by JSON Pointer, where a prediction
 *     gives it
 * @param learnt whether the system that predicted them had learnt from this page
 * @param meta what the line says of the page, as a flat object such as {@code {"year": 1854}}
 * @param grounding where the system says that it read its values
 * @param usage what the prediction took to make
 * @param text the page's text, where the line brings it
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Document(
    String id,
    @JsonInclude JsonNode data,
    @Nullable JsonNode confidence,
    boolean learnt,
    @Nullable JsonNode meta,
    @Nullable JsonNode grounding,
    @Nullable Effort usage,
    @Nullable String text) {
  public Document {
    meta = flat(meta);
  }

  public Document(String id, JsonNode data) {
    this(id, data, null, false, null, null, null, null);
  }

  /** These records as a system's answer, with all that their line says beside them. */
  public Ballot ballot() {
    return new Ballot(
        null,
        data,
        grounding,
        confidence,
        learnt,
        List.of(),
        null,
        null,
        usage == null ? null : Json.tree(usage),
        meta,
        null,
        Headings.NONE);
  }

  public Document withId(String other) {
    return new Document(other, data, confidence, learnt, meta, grounding, usage, text);
  }

  public Document withData(JsonNode other) {
    return new Document(id, other, confidence, learnt, meta, grounding, usage, text);
  }

  public Document withMeta(@Nullable JsonNode other) {
    return new Document(id, data, confidence, learnt, other, grounding, usage, text);
  }

  /**
   * A SHA-256 digest of the data, in hexadecimal. The id, the order of keys, the layout of the file
   * and zeros that end a decimal make no difference. It is stored, so it never changes.
   */
  public String digest() {
    return ContentDigest.of(data);
  }

  /** The members that are single values; null for none. Other tools keep all sorts under "meta". */
  private static @Nullable JsonNode flat(@Nullable JsonNode meta) {
    if (meta == null || meta.isEmpty()) {
      return null;
    }
    ObjectNode flat = Json.object();
    meta.propertyStream()
        .filter(member -> member.getValue().isValueNode() && !member.getValue().isNull())
        .forEach(member -> flat.set(member.getKey(), member.getValue()));
    return flat.isEmpty() ? null : flat;
  }
}
