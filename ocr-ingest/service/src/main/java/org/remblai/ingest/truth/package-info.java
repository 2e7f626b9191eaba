/** Keeps truth in versions, and imported predictions. Read {@link DocumentStore} first. */
package org.remblai.ingest.truth;
