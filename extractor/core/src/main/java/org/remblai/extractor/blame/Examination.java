package org.remblai.extractor.blame;

import org.jspecify.annotations.Nullable;
import org.remblai.aligner.scoring.PageDetails;
import org.remblai.common.measure.PageMetrics;
import org.remblai.extractor.grounding.Grounding;

/**
 * What came of examining one page.
 *
 * @param metrics those that need truth, with the blame, and those from grounding; null when there
 *     is neither truth nor a grounded prediction
 * @param details null without truth
 * @param grounding the prediction's; null without a prediction or a page
 */
public record Examination(
    @Nullable PageMetrics metrics, @Nullable PageDetails details, @Nullable Grounding grounding) {}
