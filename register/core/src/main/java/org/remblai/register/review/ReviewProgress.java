package org.remblai.register.review;

import org.jspecify.annotations.Nullable;

/**
 * How far the review of a run has come.
 *
 * @param accept the least confidence that needs no review; null when none was chosen
 * @param values how many have a confidence
 * @param doubts those of them that were sent to review
 * @param open the doubts that await a decision
 * @param toConfirm pages without truth that have decisions and no open doubt, but were not read
 *     through
 * @param toPublish pages that were confirmed, and have no truth yet
 * @param published pages that were sent to the truth
 */
public record ReviewProgress(
    String run,
    String collection,
    String system,
    @Nullable Double accept,
    long values,
    long doubts,
    long open,
    long toConfirm,
    long toPublish,
    long published) {}
