package org.remblai.common.passage;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Zone;

/**
 * Where something is printed.
 *
 * @param page the id of the next page when it is there; null on the page itself
 * @param start in code points of the original OCR, as is {@code end}
 * @param boxes one for each line; none for plain text
 */
public record Place(
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String page,
    int start,
    int end,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Zone> boxes) {}
