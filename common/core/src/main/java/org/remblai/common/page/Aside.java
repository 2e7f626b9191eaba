package org.remblai.common.page;

/**
 * A running header, a footer or a page number, kept apart since it may name the trade or the year.
 *
 * @param text cleaned
 * @param span in the original text
 */
public record Aside(BlockRole role, String text, Span span) {}
