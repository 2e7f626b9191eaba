package org.remblai.ingest.protocol;

import java.util.List;

/** The ids of an upload's pages whose text has little in common with the page of that id. */
public record UnrelatedPages(List<String> pages) {
  private static final int NAMED = 3;

  /** Such as "4 pages of collection bottin (1, 2, 3, …)". */
  public String describe(String collection) {
    return "%d %s of collection %s (%s%s)"
        .formatted(
            pages.size(),
            pages.size() == 1 ? "page" : "pages",
            collection,
            String.join(", ", pages.subList(0, Math.min(NAMED, pages.size()))),
            pages.size() > NAMED ? ", …" : "");
  }
}
