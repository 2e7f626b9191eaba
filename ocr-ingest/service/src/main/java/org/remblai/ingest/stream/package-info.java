/**
 * Predictions that other programs send as they make them, by HTTP or Kafka. {@link
 * org.remblai.ingest.stream.Streams} keeps each system's, and the runs that follow them.
 */
package org.remblai.ingest.stream;
