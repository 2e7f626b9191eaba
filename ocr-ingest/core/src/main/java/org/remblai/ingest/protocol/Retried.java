package org.remblai.ingest.protocol;

/** How many failed pages or dead letters were sent out again. */
public record Retried(long count) {}
