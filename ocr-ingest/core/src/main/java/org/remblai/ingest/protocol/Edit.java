package org.remblai.ingest.protocol;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One value that differs between two versions of a page's truth.
 *
 * @param pointer its place in the earlier version, or in the later if it was added
 */
public record Edit(
    String page, String pointer, @Nullable JsonNode before, @Nullable JsonNode after) {

  /** The smallest values that differ. An item added to a list does not shift the others. */
  public static List<Edit> of(TruthChange change) {
    List<Edit> edits = new ArrayList<>();
    compare(
        change.page(),
        JsonPointer.empty(),
        present(change.before()),
        present(change.after()),
        edits);
    return edits;
  }

  private static @Nullable JsonNode present(@Nullable JsonNode document) {
    return document == null || document.isNull() ? null : document;
  }

  private static void compare(
      String page,
      JsonPointer at,
      @Nullable JsonNode before,
      @Nullable JsonNode after,
      List<Edit> edits) {
    if (before instanceof ObjectNode old && after instanceof ObjectNode now) {
      Set<String> keys = new LinkedHashSet<>();
      old.fieldNames().forEachRemaining(keys::add);
      now.fieldNames().forEachRemaining(keys::add);
      keys.forEach(key -> compare(page, at.appendProperty(key), old.get(key), now.get(key), edits));
    } else if (before instanceof ArrayNode old && after instanceof ArrayNode now) {
      List<Integer> gone = unmatched(old, now);
      List<Integer> come = unmatched(now, old);
      if (gone.isEmpty() && come.isEmpty() && !old.equals(now)) {
        edits.add(new Edit(page, at.toString(), old, now));
      } else if (gone.size() == come.size()) {
        for (int i = 0; i < gone.size(); i++) {
          compare(
              page, at.appendIndex(gone.get(i)), old.get(gone.get(i)), now.get(come.get(i)), edits);
        }
      } else {
        gone.forEach(i -> compare(page, at.appendIndex(i), old.get(i), null, edits));
        come.forEach(i -> compare(page, at.appendIndex(i), null, now.get(i), edits));
      }
    } else if (!Objects.equals(before, after)) {
      edits.add(new Edit(page, at.toString(), before, after));
    }
  }

  /** The places of the items that have no twin of their own in the other list. */
  private static List<Integer> unmatched(ArrayNode items, ArrayNode other) {
    Map<JsonNode, Integer> twins = new HashMap<>();
    other.forEach(item -> twins.merge(item, 1, Integer::sum));
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      if (twins.merge(items.get(i), -1, Integer::sum) < 0) {
        places.add(i);
      }
    }
    return places;
  }
}
