/** Finds a page's scan, and makes it fit to show in a browser. Read {@link ScanFolder} first. */
package org.remblai.ingest.image;
