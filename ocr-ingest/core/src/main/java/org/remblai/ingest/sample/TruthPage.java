package org.remblai.ingest.sample;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;

/**
 * A page with its truth, which may be learnt from since it is not set apart for measuring.
 *
 * @param next the page that follows it in its file or manifest
 */
public record TruthPage(
    Page page, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Page next, JsonNode truth) {}
