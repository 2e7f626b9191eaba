/**
 * Reads a sheet as it is printed, from the boxes of its words and whatever its format. Start at
 * {@link org.remblai.ingest.layout.Layout}. Lengths are measured in the height of the words at
 * hand, so that no rule depends on a file's unit or a scan's resolution.
 */
package org.remblai.ingest.layout;
