package org.remblai.register.review;

import java.util.List;

/**
 * One batch of reviewed pages that was sent to the truth.
 *
 * @param remaining confirmed pages that wait for the next batch
 */
public record Publication(int truthVersion, List<String> pages, long remaining) {}
