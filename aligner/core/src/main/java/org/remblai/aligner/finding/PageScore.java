package org.remblai.aligner.finding;

import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.PageMetrics;

/**
 * How one page fared.
 *
 * @param details null unless they were asked for
 */
public record PageScore(PageMetrics metrics, @Nullable PageDetails details) {}
