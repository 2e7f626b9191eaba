package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;

/**
 * A page with its truth.
 *
 * @param next the neighbouring page, where the last entry may go on
 */
public record TrainingPage(Page page, @Nullable Page next, JsonNode truth) {}
