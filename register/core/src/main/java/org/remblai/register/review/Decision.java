package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on one value.
 *
 * @param value what takes its place, when it is corrected
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Decision(Verdict verdict, @Nullable JsonNode value) {}
