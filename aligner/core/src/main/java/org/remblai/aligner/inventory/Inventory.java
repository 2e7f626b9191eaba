package org.remblai.aligner.inventory;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.FieldPath;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;

/**
 * A list of terms or records, each with the label by which its user finds it again: its line, its
 * id or its place.
 *
 * @param source names it in messages
 */
public record Inventory(String source, List<String> labels, List<JsonNode> items) {
  public Inventory {
    checkSize(source, items.size());
    if (items.isEmpty()) {
      throw new BadInputException(source + ": the list is empty; check the path");
    }
  }

  /**
   * A text file has a term a line. Anything else is a document set, whose records are the items.
   */
  public static Inventory read(Path path, Task task) {
    if (path.toString().toLowerCase(Locale.ROOT).endsWith(".txt")) {
      return ofLines(path.toString(), Decoding.read(path));
    }
    List<String> labels = new ArrayList<>();
    List<JsonNode> items = new ArrayList<>();
    DocumentSet set = DocumentSet.open(path, task);
    Settings named = task.compare().get("records");
    set.forEach(
        document -> {
          JsonNode data = document.data();
          JsonNode records = named.present() ? FieldPath.parse(named.text()).in(data) : data;
          if (records.size() == 1 && records.isObject() && records.iterator().next().isArray()) {
            records = records.iterator().next();
          }
          int place = 0;
          for (JsonNode record : records.isArray() ? records : List.of(records)) {
            place++;
            String within = records.isArray() ? "#" + place : "";
            labels.add(set.single() ? Integer.toString(place) : document.id() + within);
            items.add(record);
          }
          checkSize(path.toString(), items.size());
        });
    return new Inventory(path.toString(), labels, items);
  }

  public static Inventory ofLines(String source, String text) {
    List<String> labels = new ArrayList<>();
    List<JsonNode> items = new ArrayList<>();
    Iterator<String> lines = text.lines().iterator();
    for (int line = 1; lines.hasNext(); line++) {
      String term =
          Normalising.DEFAULT.apply(Normalizer.normalize(lines.next(), Normalizer.Form.NFC));
      if (!term.isEmpty()) {
        labels.add(Integer.toString(line));
        items.add(TextNode.valueOf(term));
        checkSize(source, items.size());
      }
    }
    return new Inventory(source, labels, items);
  }

  /** The keys of its records, in their order; none for terms. */
  public Set<String> fields() {
    Set<String> fields = new LinkedHashSet<>();
    items.forEach(item -> item.fieldNames().forEachRemaining(fields::add));
    return fields;
  }

  /** As terms: its own, those of its only field, or else those of the named one. */
  public Inventory terms(@Nullable String field) {
    Set<String> fields = fields();
    String chosen = fields.size() == 1 ? fields.iterator().next() : field;
    if (!fields.isEmpty() && (chosen == null || !fields.contains(chosen))) {
      throw new BadInputException(
          "%s: say with --field which field holds the terms: %s"
              .formatted(source, String.join(", ", fields)));
    }
    List<JsonNode> terms = new ArrayList<>();
    for (JsonNode item : items) {
      JsonNode term = item.isObject() ? item.path(chosen) : item;
      if (term.isContainerNode()) {
        throw new BadInputException(
            "%s, item %s: a term must be one text; match records, with --task"
                .formatted(source, labels.get(terms.size())));
      }
      terms.add(TextNode.valueOf(term.isNull() ? "" : term.asText()));
    }
    return new Inventory(source, labels, terms);
  }

  /** A phrase for each item that repeats an earlier one, whatever its case. */
  public List<String> duplicates() {
    Map<String, String> firsts = new HashMap<>();
    List<String> duplicates = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      String first =
          firsts.putIfAbsent(items.get(i).toString().toLowerCase(Locale.ROOT), labels.get(i));
      if (first != null) {
        duplicates.add("%s at %s and %s".formatted(items.get(i), first, labels.get(i)));
      }
    }
    return duplicates;
  }

  private static void checkSize(String source, int size) {
    if (size > ListMatcher.LIMIT) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: the list has more than %,d items; split it",
              source,
              ListMatcher.LIMIT));
    }
  }
}
