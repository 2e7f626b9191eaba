/**
 * Finds where each value of a document is printed, and what is printed that no value claims. It
 * needs no truth. Read {@link Grounder} first.
 */
package org.remblai.assessment.grounding;
