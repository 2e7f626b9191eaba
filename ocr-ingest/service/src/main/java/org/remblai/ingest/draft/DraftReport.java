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
 * @param olderTruth then the truth that the draft began from, if there was one
 * @param violations where it breaks the schema
 * @param places where each value is printed, by JSON Pointer
 * @param textDigest that of the OCR text which those places are in
 */
public record DraftReport(
    Draft draft,
    boolean complete,
    @Nullable PageTruth newerTruth,
    @Nullable JsonNode olderTruth,
    List<Validator.Violation> violations,
    JsonNode places,
    String textDigest) {}
