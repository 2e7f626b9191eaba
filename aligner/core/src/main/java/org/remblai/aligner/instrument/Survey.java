package org.remblai.aligner.instrument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.common.document.Answers;
import org.remblai.common.document.DocumentLimits;
import org.remblai.common.document.FieldPath;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;

/** What some documents hold at one path, and below it. Lists add nothing to a path. */
public final class Survey {
  private final Map<String, Survey> children = new TreeMap<>();
  private boolean listsObjects;
  private boolean listsScalars;
  private boolean inRows;
  private long filled;
  private long booleans;
  private long amounts;
  private long zeroLed;
  private long days;
  private final Map<Amount.Mark, Long> marks = new EnumMap<>(Amount.Mark.class);
  private final Map<Day.Order, Long> orders = new EnumMap<>(Day.Order.class);
  private @Nullable String ambiguousDay;
  private final boolean types;

  private Survey(boolean types) {
    this.types = types;
  }

  /** A survey of keys alone, which is the quicker. */
  public static Survey ofShape() {
    return new Survey(false);
  }

  /** A survey that also reads the values, to choose comparators by. */
  static Survey ofTypes() {
    return new Survey(true);
  }

  public void add(JsonNode document) {
    add(document, false, false, 1);
  }

  private void add(JsonNode node, boolean inList, boolean inRow, int depth) {
    if (node.isContainerNode()) {
      DocumentLimits.checkDepth(depth);
    }
    JsonNode answers = Answers.of(node);
    if (answers != null) {
      answers.forEach(answer -> add(answer, inList, inRow, depth + 1));
    } else if (node.isArray()) {
      node.forEach(item -> add(item, true, inList || inRow, depth + 1));
    } else if (node.isObject()) {
      listsObjects |= inList;
      for (Map.Entry<String, JsonNode> member : node.properties()) {
        children
            .computeIfAbsent(member.getKey(), key -> new Survey(types))
            .add(member.getValue(), false, inRow, depth + 1);
      }
    } else if (!node.isNull() && !node.asText().isBlank()) {
      filled++;
      listsScalars |= inList;
      inRows |= inRow;
      if (types) {
        addType(node);
      }
    }
  }

  private void addType(JsonNode scalar) {
    String text = scalar.asText().strip();
    if (scalar.isBoolean() || text.equals("true") || text.equals("false")) {
      booleans++;
      return;
    }
    if (text.chars().noneMatch(Character::isDigit)) {
      return;
    }
    Amount amount = Amount.of(scalar);
    if (amount != null) {
      amounts++;
      zeroLed += Scalars.isZeroLed(text) ? 1 : 0;
      if (amount.shows() != null) {
        marks.merge(amount.shows(), 1L, Long::sum);
      }
    }
    // Eight digits may be a date, but are no sign of one.
    Day day = amount == null ? Day.of(text) : null;
    if (day != null && day.inCommonOrders() != null) {
      days++;
      Day.Order shown = day.shows();
      if (shown != null) {
        orders.merge(shown, 1L, Long::sum);
      }
      if (day.ambiguous() && (ambiguousDay == null || text.compareTo(ambiguousDay) < 0)) {
        ambiguousDay = text;
      }
    }
  }

  /** The comparator that suits most of the values. */
  ComparatorName comparator() {
    if (inRows) {
      return ComparatorName.CELL;
    }
    if (2 * amounts > filled) {
      return listsScalars
          ? ComparatorName.JACCARD
          : zeroLed > 0 ? ComparatorName.EXACT : ComparatorName.NUMBER;
    }
    if (2 * days > filled) {
      return ComparatorName.DATE;
    }
    return 2 * booleans > filled ? ComparatorName.EXACT : ComparatorName.LEVENSHTEIN;
  }

  Amount.@Nullable Mark decimalMark() {
    return marks.size() == 1 ? marks.keySet().iterator().next() : null;
  }

  /** The order that more dates prove than all other orders together. */
  Day.@Nullable Order dateOrder() {
    long all = orders.values().stream().mapToLong(Long::longValue).sum();
    return orders.entrySet().stream()
        .filter(order -> 2 * order.getValue() > all)
        .map(Map.Entry::getKey)
        .findAny()
        .orElse(null);
  }

  @Nullable String ambiguousDay() {
    return ambiguousDay;
  }

  Map<String, Survey> children() {
    return children;
  }

  boolean listsObjects() {
    return listsObjects;
  }

  boolean listsScalars() {
    return listsScalars;
  }

  boolean holdsScalars() {
    return filled > 0;
  }

  public boolean holdsKeys() {
    return !children.isEmpty();
  }

  /** Whether a value that is not empty stands here or below. */
  public boolean holdsValues() {
    return filled > 0 || children.values().stream().anyMatch(Survey::holdsValues);
  }

  /** What lies at a path; null if no document has it. */
  public @Nullable Survey at(FieldPath path) {
    Survey survey = this;
    for (int i = 0; i < path.size() && survey != null; i++) {
      survey = survey.children.get(path.keys().get(i));
    }
    return survey;
  }

  /** Every path below this one, each before those that it leads to. */
  public Map<FieldPath, Survey> paths() {
    Map<FieldPath, Survey> paths = new LinkedHashMap<>();
    collect(FieldPath.ROOT, paths);
    return paths;
  }

  /** The paths at which values stand that are not empty. */
  public List<FieldPath> filledPaths() {
    return paths().entrySet().stream()
        .filter(path -> path.getValue().filled > 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  private void collect(FieldPath path, Map<FieldPath, Survey> into) {
    children.forEach(
        (key, child) -> {
          into.put(path.child(key), child);
          child.collect(path.child(key), into);
        });
  }
}
