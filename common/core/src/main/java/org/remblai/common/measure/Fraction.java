package org.remblai.common.measure;

/** A metric on one page. Across pages, numerators and denominators add up. */
public record Fraction(double numerator, double denominator) {}
