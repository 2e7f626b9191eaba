/** Seeded draws of pages, and how many a wanted margin takes. Read {@link Draw} first. */
package org.remblai.ingest.sample;
