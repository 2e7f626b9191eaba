/**
 * The quality of pages that have no truth. {@link org.remblai.assessment.estimate.Estimator} gives
 * that of a whole collection, with an interval; read it first. {@link
 * org.remblai.assessment.estimate.QualityModel} gives what to expect of one page.
 */
package org.remblai.assessment.estimate;
