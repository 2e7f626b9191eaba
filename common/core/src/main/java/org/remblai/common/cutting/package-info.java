/**
 * Cuts a page into entries, the text of one record each, by its layout and the task's patterns.
 * Read {@link Cutter} first.
 */
package org.remblai.common.cutting;
