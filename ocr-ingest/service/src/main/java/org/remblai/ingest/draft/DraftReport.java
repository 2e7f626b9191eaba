package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.schema.Validator;

/**
 * A draft, and what the service can tell about it.
 *
 * @param complete whether it is the page's truth
 * @param newerTruth present when the page's truth has changed since the draft began
 * @param violations where it breaks the schema
 * @param places where each value is printed, by JSON Pointer
 */
public record DraftReport(
    Draft draft,
    boolean complete,
    @Nullable PageTruth newerTruth,
    List<Validator.Violation> violations,
    JsonNode places) {}
