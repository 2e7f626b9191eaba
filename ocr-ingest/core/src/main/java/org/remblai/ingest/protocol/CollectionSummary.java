package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A collection as it stands.
 *
 * @param pages how many it holds, those that were refused included
 * @param truthVersion null when it has no truth
 */
public record CollectionSummary(
    String name, long revision, long pages, @Nullable Integer truthVersion) {}
