package org.remblai.aligner.instrument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.document.Nfc;
import org.remblai.common.text.Spelling;

/** Tells what to make of a field that a task names and the truth's records lack. */
final class KnownFields {
  private final Set<String> declared = new TreeSet<>();
  private final Consumer<Consumer<JsonNode>> predictions;
  private @Nullable Survey predicted;

  /** The predictions are read only if a field is in neither the schema nor the truth. */
  KnownFields(JsonNode schema, Consumer<Consumer<JsonNode>> predictions) {
    this.predictions = predictions;
    declare(schema);
  }

  private void declare(JsonNode schema) {
    schema.path("properties").fieldNames().forEachRemaining(key -> declared.add(Nfc.of(key)));
    schema.forEach(this::declare);
  }

  boolean inSchema(FieldPath field) {
    return declared.containsAll(field.keys());
  }

  /**
   * The field that one which is nowhere was likely meant to be. It is none that the task also
   * names: beside {@code line1}, {@code line2} is no slip.
   */
  Optional<String> meantBy(FieldPath field, FieldPath records, Survey truth, Set<FieldPath> named) {
    if (predicted == null) {
      predicted = Survey.ofShape();
      predictions.accept(predicted::add);
    }
    if (predicted.at(records.resolve(field)) != null) {
      return Optional.empty();
    }
    FieldPath parent = field.head(field.size() - 1);
    List<FieldPath> others =
        Stream.concat(
                Stream.of(truth.at(records), predicted.at(records))
                    .filter(Objects::nonNull)
                    .flatMap(record -> record.paths().keySet().stream()),
                declared.stream().map(parent::child))
            .filter(other -> !named.contains(other) && !other.equals(field))
            .toList();
    // Keys are compared one by one, or a long path would excuse any difference in its last key.
    return others.stream()
        .filter(other -> other.size() == field.size() && nearly(field, other))
        .findFirst()
        .or(() -> others.stream().filter(other -> isMisplaced(field, other)).findFirst())
        .map(FieldPath::toString);
  }

  private static boolean nearly(FieldPath field, FieldPath other) {
    return IntStream.range(0, field.size())
        .allMatch(at -> Spelling.isSlip(field.keys().get(at), other.keys().get(at)));
  }

  /**
   * Whether one path is the other less its first keys, as {@code street} for {@code
   * address.street}.
   */
  private static boolean isMisplaced(FieldPath field, FieldPath other) {
    int common = Math.min(field.size(), other.size());
    return field
        .after(field.head(field.size() - common))
        .equals(other.after(other.head(other.size() - common)));
  }
}
