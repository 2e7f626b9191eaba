package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;

/**
 * A page with its truth.
 *
 * @param next the neighbouring page, where the last entry may go on
 * @param earlier some neighbours before it, in their order, where its first heading may be
 */
public record TrainingPage(Page page, @Nullable Page next, JsonNode truth, List<Page> earlier) {

  public TrainingPage(Page page, @Nullable Page next, JsonNode truth) {
    this(page, next, truth, List.of());
  }
}
