package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;

/** One version of a collection's truth. */
public record TruthSummary(
    int version, SetDigest digest, long pages, @Nullable String note, String date) {}
