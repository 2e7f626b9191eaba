package org.remblai.common.measure;

/**
 * The findings of one owner and kind on one page.
 *
 * @param gain the most that mending them adds to the headline metric's numerator, and what it adds
 *     to the denominator, which falls when a spurious record goes
 */
public record Fault(Owner owner, String kind, long count, Fraction gain) {}
