package org.remblai.ingest.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A page on which two versions of the truth differ; a side on which it has no truth is null. */
public record TruthChange(String page, @Nullable JsonNode before, @Nullable JsonNode after) {}
