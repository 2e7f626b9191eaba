/**
 * Lists the differences between a page's truth and its prediction: what was omitted, merged,
 * changed and so on. Read {@link Differences} first.
 */
package org.remblai.aligner.finding;
