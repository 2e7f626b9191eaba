/**
 * Gives clients one address, by passing ocr-ingest's routes on to it. Read {@link IngestForwarding}
 * first.
 */
package org.remblai.register.origin;
