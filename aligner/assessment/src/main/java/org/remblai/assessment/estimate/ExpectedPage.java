package org.remblai.assessment.estimate;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What to expect of a page, judged by its signals alone.
 *
 * @param expected its probable {@code soft_f1}; null where no truth has given the signals a scale
 * @param reason the signal that lowers it most, in words; null when none does
 */
public record ExpectedPage(
    String id,
    @Nullable Double expected,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String reason) {}
