/**
 * Says whose fault each difference between truth and prediction is, from what the page prints. Read
 * {@link PrintedEvidence} first.
 */
package org.remblai.assessment.blame;
