/**
 * Reads folders, archives and catalogues into pages, with their ids and neighbours. Read {@link
 * PageSource} first.
 */
package org.remblai.ingest.source;
