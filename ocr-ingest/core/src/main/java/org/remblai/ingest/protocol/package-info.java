/**
 * The requests and answers of ocr-ingest's routes, shared with the command line. Read {@link
 * RunRequest} first.
 */
package org.remblai.ingest.protocol;
