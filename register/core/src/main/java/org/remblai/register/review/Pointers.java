package org.remblai.register.review;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON Pointers as text, which is how outcomes key their values. */
public final class Pointers {
  private Pointers() {}

  /** Whether the pointer leads to {@code outer}, or to something inside it. */
  public static boolean within(String pointer, String outer) {
    return pointer.equals(outer) || pointer.startsWith(outer + "/");
  }

  /** The pointer of what holds the value; the root holds itself. */
  public static String parent(String pointer) {
    return pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
  }

  /** The last key or index, unescaped. */
  public static String last(String pointer) {
    return pointer.isEmpty() ? "" : JsonPointer.compile(pointer).last().getMatchingProperty();
  }

  /** Every value of a document by its pointer, each before those inside it. */
  public static Map<String, JsonNode> walk(JsonNode document) {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    walk(document, "", values);
    return values;
  }

  private static void walk(JsonNode value, String pointer, Map<String, JsonNode> into) {
    into.put(pointer, value);
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String key = member.getKey().replace("~", "~0").replace("/", "~1");
      walk(member.getValue(), pointer + "/" + key, into);
    }
    for (int index = 0; value.isArray() && index < value.size(); index++) {
      walk(value.get(index), pointer + "/" + index, into);
    }
  }
}
