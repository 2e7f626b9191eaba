/**
 * Cuts a document into sentences, and marks those that have a verb of obligation. Read {@link
 * Sweep} first.
 */
package org.remblai.assessment.sweep;
