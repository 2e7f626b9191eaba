/**
 * Sends out the pages that each open run lacks, and records what comes back. Read {@link
 * Dispatcher} first.
 */
package org.remblai.ingest.dispatch;
