package org.remblai.common.measure;

import java.util.Map;

/**
 * What one page adds to a measurement.
 *
 * @param metrics by the metric's key
 * @param fields by the field's name, and then by the metric's key
 */
public record PageMetrics(
    Map<String, Fraction> metrics, Map<String, Map<String, Fraction>> fields) {}
