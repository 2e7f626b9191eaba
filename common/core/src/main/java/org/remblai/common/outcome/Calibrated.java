package org.remblai.common.outcome;

import org.jspecify.annotations.Nullable;

/**
 * Says that a system's confidences are chances of being right.
 *
 * @param accept the least that needs no review; null when none proved high enough
 */
public record Calibrated(@Nullable Double accept) {}
