package org.remblai.ingest.protocol;

/** A page of a run that gave no prediction, or could not be scored. */
public record PageFailure(String page, String cause) {}
