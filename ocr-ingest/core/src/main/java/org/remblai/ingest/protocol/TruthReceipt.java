package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/**
 * The version of the truth after an upload.
 *
 * @param skipped the pages that a filling left with a truth other than the one sent
 */
public record TruthReceipt(
    @JsonUnwrapped TruthSummary version,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> skipped) {}
