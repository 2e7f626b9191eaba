/**
 * The aligner service: it takes a page's ballots from Kafka, and sends out the page's report. Read
 * {@link ExtractionListener} first.
 */
package org.remblai.aligner.outcome;
