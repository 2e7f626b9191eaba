/**
 * Stretches of a page's cleaned text, and the way back to where they are printed. Read {@link
 * Spread} first.
 */
package org.remblai.common.passage;
