package org.remblai.common.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.remblai.common.task.Settings;

/** Checks values against the whole of a JSON Schema. It fetches nothing. */
public final class Validator {
  /**
   * One way in which a value breaks the schema.
   *
   * @param absent whether the only fault is that something is missing or empty
   */
  public record Violation(String pointer, String message, boolean absent) {
    @Override
    public String toString() {
      return pointer.isEmpty() ? message : pointer + " " + message;
    }
  }

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          builder ->
              builder.schemaRegistryConfig(
                  SchemaRegistryConfig.builder()
                      .locale(Locale.ROOT)
                      .pathType(PathType.JSON_POINTER)
                      .build()));

  private final Schema schema;

  /** For a schema that Remblai made. */
  public Validator(JsonNode schema) {
    this.schema = REGISTRY.getSchema(schema);
    this.schema.initializeValidators();
  }

  /** For a user's schema, which is itself checked first. */
  public static Validator checked(Settings source) {
    if (!source.json().isObject()) {
      throw source.complaint("must be a JSON Schema; write it as an object with a type");
    }
    ObjectNode schema = source.json().deepCopy();
    String dialect = dialect(source.get("$schema"));
    for (JsonNode reference : schema.findValues("$ref")) {
      if (reference.isTextual() && !reference.asText().startsWith("#")) {
        throw source.complaint("refers to " + reference + ", outside itself; copy that into $defs");
      }
    }
    for (var error : REGISTRY.getSchema(SchemaLocation.of(dialect)).validate(schema)) {
      Settings place = source;
      for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
        Object step = error.getInstanceLocation().getElement(i);
        place =
            step instanceof Integer index ? place.items().get(index) : place.get(step.toString());
      }
      throw place.complaint("is not valid JSON Schema (" + error.getMessage() + "); mend it");
    }
    try {
      return new Validator(schema.put("$schema", dialect));
    } catch (SchemaException | IllegalArgumentException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw source.complaint("is not valid JSON Schema (" + cause + "); mend it");
    }
  }

  public List<Violation> violations(JsonNode value) {
    return schema.validate(value).stream()
        .map(
            error -> {
              String pointer = error.getInstanceLocation().toString();
              JsonNode found = value.at(pointer);
              boolean empty =
                  found.isContainerNode() ? found.isEmpty() : found.asText("").isEmpty();
              return new Violation(
                  pointer, error.getMessage(), empty || "required".equals(error.getKeyword()));
            })
        .toList();
  }

  private static String dialect(Settings declared) {
    String wanted = bare(declared.text(SpecificationVersion.DRAFT_2020_12.getDialectId()));
    return Arrays.stream(SpecificationVersion.values())
        .map(SpecificationVersion::getDialectId)
        .filter(dialect -> bare(dialect).equals(wanted))
        .findFirst()
        .orElseThrow(() -> declared.complaint("is no known draft of JSON Schema; leave it out"));
  }

  private static String bare(String dialect) {
    return dialect.replaceAll("^https?://|#$", "");
  }
}
