package org.remblai.ingest.protocol;

/**
 * A file or page that could not be taken.
 *
 * @param id the id that it would have had
 * @param message its name, the line, the cause and the remedy
 */
public record Refusal(String id, String message) {}
