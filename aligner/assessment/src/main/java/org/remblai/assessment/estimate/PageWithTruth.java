package org.remblai.assessment.estimate;

import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fraction;
import org.remblai.common.signal.PageSignals;

/**
 * A page whose quality is known, and which played no part in learning.
 *
 * @param signals null when it failed
 */
public record PageWithTruth(String id, Fraction softF1, @Nullable PageSignals signals) {}
