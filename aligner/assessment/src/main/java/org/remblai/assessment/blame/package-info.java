/**
 * Gives each difference between truth and prediction an owner, by what the page shows. {@link
 * org.remblai.assessment.blame.RecordLocator} finds what the OCR has in the place of each value.
 * What the OCR got wrong is the source's, and what the prediction lost beyond that is the system's:
 * see {@link org.remblai.assessment.blame.Loss}. {@link org.remblai.assessment.blame.RecordBlame}
 * is the way in.
 */
package org.remblai.assessment.blame;
