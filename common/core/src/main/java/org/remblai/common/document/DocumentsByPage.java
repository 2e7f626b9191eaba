package org.remblai.common.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the documents of a set as their pages come by, before all the pages' ids are known. Ids
 * pair as {@link PageIds} says.
 */
public final class DocumentsByPage {
  private final Map<String, Document> waiting = new LinkedHashMap<>();
  private final Map<String, List<String>> idsAlike = new HashMap<>();
  private final Map<String, String> pageOfDocument = new HashMap<>();
  private final boolean whateverTheId;

  /** {@code whateverTheId} pairs a single file with a single page. */
  public DocumentsByPage(boolean whateverTheId) {
    this.whateverTheId = whateverTheId;
  }

  public void add(Document document) {
    waiting.put(document.id(), document);
    idsAlike
        .computeIfAbsent(PageIds.bare(document.id()), bare -> new ArrayList<>())
        .add(document.id());
  }

  /** The document of a page; null if it has none. A pairing that proves ambiguous is refused. */
  public @Nullable Document take(String page) {
    String id =
        whateverTheId && !waiting.isEmpty() ? waiting.keySet().iterator().next() : idOf(page);
    if (id == null) {
      return null;
    }
    String earlier = pageOfDocument.putIfAbsent(id, page);
    if (earlier != null && !earlier.equals(id)) {
      throw PageIds.ambiguous(List.of(id), List.of(earlier, page));
    }
    return waiting.remove(id);
  }

  /** The ids of the documents that no page has taken. */
  public List<String> left() {
    return List.copyOf(waiting.keySet());
  }

  private @Nullable String idOf(String page) {
    List<String> alike = idsAlike.getOrDefault(PageIds.bare(page), List.of());
    if (alike.contains(page)) {
      return page;
    }
    if (alike.size() > 1) {
      throw PageIds.ambiguous(alike, List.of(page));
    }
    return alike.isEmpty() ? null : alike.get(0);
  }
}
