/**
 * Keeps the samples of collections, and tells how a run's truth was chosen. Read {@link Samples}
 * first.
 */
package org.remblai.ingest.sampling;
