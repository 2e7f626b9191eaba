package org.remblai.assessment.estimate;

import org.jspecify.annotations.Nullable;

/**
 * The {@code soft_f1} that a page probably has, judged by its signals alone.
 *
 * @param reason the signal that lowers it most, in words; null when none does
 */
public record ExpectedQuality(double value, @Nullable String reason) {}
