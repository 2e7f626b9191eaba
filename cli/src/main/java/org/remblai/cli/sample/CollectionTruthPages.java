package org.remblai.cli.sample;

import java.util.List;
import org.remblai.cli.server.Api;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.sample.TruthPage;

/** What a collection offers to learn from. */
public final class CollectionTruthPages {
  private CollectionTruthPages() {}

  /** Its pages that have truth, except those set apart for measuring. There is at least one. */
  public static List<TruthPage> of(Api api, String collection) {
    List<TruthPage> lessons =
        api.list(Api.route("collections/%s/lessons", collection), TruthPage.class).toList();
    if (lessons.isEmpty()) {
      throw new BadInputException(
          "collection \"%s\" has no truth to learn from; draw pages with `remblai sample --for learning`, and correct them"
              .formatted(collection));
    }
    return lessons;
  }
}
