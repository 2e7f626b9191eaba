/**
 * The extractor service: it takes requests from Kafka, and answers with each voter's ballot. Read
 * {@link RequestListener} first.
 */
package org.remblai.extractor.voter;
