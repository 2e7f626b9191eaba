package org.remblai.register.tally;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.PageMetrics;

/**
 * What one page adds to its run's measurement.
 *
 * @param cause why the page failed
 * @param metrics null when nothing could be measured
 * @param models the identities of the models that answered
 * @param effort null where it was not measured, as for an import
 */
public record PageResult(
    PageState state,
    @Nullable String cause,
    @Nullable PageMetrics metrics,
    List<JsonNode> models,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Effort effort) {}
