package org.remblai.ingest.protocol;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.remblai.common.failure.BadInputException;

/**
 * Asks for pages to be taken out of a collection.
 *
 * @param all whether the whole collection is meant, in place of {@code pages}
 * @param erase whether their content is also to be removed from storage
 * @param renamed the new id of those of the pages that the collection also holds under another
 * @param taggers the text digests of the pages that each tagger learnt from, by its name
 */
public record WithdrawalRequest(
    List<String> pages,
    boolean all,
    boolean erase,
    Map<String, String> renamed,
    Map<String, List<String>> taggers) {
  public WithdrawalRequest {
    pages =
        pages == null
            ? List.of()
            : pages.stream()
                .map(page -> Names.page(Objects.toString(page, "")))
                .distinct()
                .toList();
    renamed = renamed == null ? Map.of() : renamed;
    taggers = taggers == null ? Map.of() : taggers;
    if (pages.isEmpty() != all) {
      throw new BadInputException(
          "a withdrawal takes either \"pages\" or \"all\": true; give one of them");
    }
    renamed.values().forEach(page -> Names.page(Objects.toString(page, "")));
    if (!Set.copyOf(pages).containsAll(renamed.keySet()) || (erase && !renamed.isEmpty())) {
      throw new BadInputException(
          "\"renamed\" is for pages that are withdrawn and not erased; list each in \"pages\"");
    }
  }
}
