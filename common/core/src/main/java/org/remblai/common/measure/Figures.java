package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of a measurement, the headline first, and those of each field, by the field's name.
 *
 * @param blame by owner, and then the most frequent kind first
 * @param uncompared null when every value was compared
 */
public record Figures(
    Map<String, Measure> metrics,
    Map<String, Map<String, Measure>> fields,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Blame> blame,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Uncompared uncompared) {
  private static final int NAMES_SHOWN = 12;

  public Figures {
    metrics = inOrder(metrics);
    Map<String, Map<String, Measure>> byName = new TreeMap<>();
    fields.forEach((field, measures) -> byName.put(field, inOrder(measures)));
    fields = Collections.unmodifiableMap(byName);
    blame =
        Objects.requireNonNullElse(blame, List.<Blame>of()).stream().sorted(Blame.ORDER).toList();
  }

  public Figures(Map<String, Measure> metrics, Map<String, Map<String, Measure>> fields) {
    this(metrics, fields, List.of(), null);
  }

  /** Sentences that name the fields which these figures say nothing about. */
  public List<String> caveats() {
    return Stream.concat(
            sentence(
                "Left out by the task, though the truth has it: ",
                uncompared == null ? List.of() : uncompared.leftOut()),
            surprises().stream())
        .toList();
  }

  /** Those of the {@link #caveats} that the task did not ask for. */
  public List<String> surprises() {
    List<String> empty =
        fields.entrySet().stream()
            .filter(field -> field.getValue().values().stream().allMatch(m -> m.value() == null))
            .map(Map.Entry::getKey)
            .toList();
    return Stream.concat(
            sentence(
                "Not compared, as only the prediction has it: ",
                uncompared == null ? List.of() : uncompared.onlyPredicted()),
            sentence("Not measured, as neither truth nor prediction has a value: ", empty))
        .toList();
  }

  private static Stream<String> sentence(String opening, Collection<String> names) {
    String shown = names.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "));
    String more =
        names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
    return names.isEmpty() ? Stream.empty() : Stream.of(opening + shown + more + ".");
  }

  private static Map<String, Measure> inOrder(Map<String, Measure> measures) {
    Map<String, Measure> ordered = new TreeMap<>(Metric.ORDER);
    ordered.putAll(measures);
    return Collections.unmodifiableMap(ordered);
  }
}
