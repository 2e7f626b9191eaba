package org.remblai.common.outcome;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/**
 * What joins a page's records to the headings of its neighbours. Each page is extracted by itself,
 * and whoever has the pages in order then {@linkplain #fill fills in} what an earlier page set.
 *
 * @param open the values that wait for a heading of an earlier page
 * @param last by field, the value that the page leaves in force; null where a heading ends it
 */
public record Headings(List<Open> open, Map<String, JsonNode> last) {
  public static final Headings NONE = new Headings(List.of(), Map.of());

  /**
   * A field of a record that comes before its page's first heading.
   *
   * @param record its JSON Pointer, to which {@code key} adds that of the field
   * @param required whether it is no record without the field
   */
  public record Open(String field, String record, String key, boolean required) {
    public String pointer() {
      return record + key;
    }
  }

  /** The fields that some record waits for. */
  public Set<String> openFields() {
    return open.stream().map(Open::field).collect(Collectors.toSet());
  }

  /** With more values that the page leaves in force. */
  public Headings leaving(Map<String, JsonNode> more) {
    Map<String, JsonNode> all = new TreeMap<>(last);
    all.putAll(more);
    return new Headings(open, all);
  }

  /** A ballot whose open values are those in force, by field, at the top of its page. */
  public static Ballot fill(Ballot ballot, Map<String, JsonNode> inForce) {
    if (ballot.headings().open().isEmpty()) {
      return ballot;
    }
    JsonNode data = requireNonNull(ballot.data()).deepCopy();
    ObjectNode places = copy(ballot.grounding());
    ObjectNode confidence = copy(ballot.confidence());
    List<String> problems = new ArrayList<>(ballot.problems());
    Deque<JsonPointer> incomplete = new ArrayDeque<>();
    for (Open value : ballot.headings().open()) {
      JsonNode heading = inForce.getOrDefault(value.field(), NullNode.getInstance());
      JsonPointer pointer = JsonPointer.compile(value.pointer());
      if (!heading.isNull()) {
        data.withObject(pointer.head()).set(pointer.last().getMatchingProperty(), heading);
        places.putObject(value.pointer()).put("status", "inherited");
      } else if (value.required() && !incomplete.contains(JsonPointer.compile(value.record()))) {
        incomplete.addFirst(JsonPointer.compile(value.record()));
      }
      problems.removeIf(
          problem ->
              (value.required() || !heading.isNull())
                  && problem.contains("(" + value.pointer() + " "));
    }
    for (JsonPointer record : incomplete) {
      ((ArrayNode) data.at(record.head())).remove(record.last().getMatchingIndex());
      List.of(places, confidence).forEach(byPointer -> closeUp(byPointer, record));
    }
    return new Ballot(
        ballot.voter(),
        data,
        places,
        confidence.isEmpty() ? null : confidence,
        ballot.learnt(),
        problems,
        null,
        ballot.model(),
        ballot.usage(),
        ballot.meta(),
        ballot.calibrated(),
        new Headings(List.of(), ballot.headings().last()));
  }

  private static ObjectNode copy(@Nullable JsonNode byPointer) {
    return byPointer instanceof ObjectNode given ? given.deepCopy() : Json.object();
  }

  /** Drops what is said of a record, and renumbers the records after it. */
  private static void closeUp(ObjectNode byPointer, JsonPointer removed) {
    String list = removed.head() + "/";
    int gone = removed.last().getMatchingIndex();
    ObjectNode before = byPointer.deepCopy();
    byPointer.removeAll();
    before.forEachEntry(
        (pointer, value) -> {
          JsonPointer within =
              JsonPointer.compile(
                  pointer.startsWith(list) ? pointer.substring(list.length() - 1) : "");
          int index = within.getMatchingIndex();
          if (index != gone) {
            byPointer.set(index < gone ? pointer : list + (index - 1) + within.tail(), value);
          }
        });
  }
}
