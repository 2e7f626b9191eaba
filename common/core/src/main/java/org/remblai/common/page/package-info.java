/**
 * A page of OCR. {@link org.remblai.common.page.Page} is the text as it was read, with its blocks,
 * table cells, lines, words and boxes. {@link org.remblai.common.page.CleanPage} is the same text
 * as it should be read, with a map back to the original.
 */
package org.remblai.common.page;
