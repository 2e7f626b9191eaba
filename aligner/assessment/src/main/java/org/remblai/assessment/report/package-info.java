/**
 * Assesses one page, for every command and for the aligner service. Read {@link PageAssessor}
 * first: it takes a {@link Prediction}, grounds it, scores it where there is truth, and gives the
 * {@link PageReport} that the register, the views and the export read.
 */
package org.remblai.assessment.report;
