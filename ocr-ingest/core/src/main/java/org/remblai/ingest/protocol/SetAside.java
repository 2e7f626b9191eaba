package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A record of Kafka that no service could handle, and that belongs to no page of a run.
 *
 * @param topic where it came from, and where a retry sends it
 */
public record SetAside(long id, String date, String topic, @Nullable String key, String cause) {}
