package org.remblai.register.review;

import java.util.List;

/**
 * One batch of reviewed pages that was sent to the truth.
 *
 * @param pages those whose truth is now what the review made of them
 * @param skipped those that were given another truth meanwhile, which they keep
 * @param remaining confirmed pages that wait for the next batch
 */
public record Publication(
    int truthVersion, List<String> pages, List<String> skipped, long remaining) {}
