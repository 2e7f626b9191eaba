/** Scores two document sets page by page, in bounded memory. Read {@link SetScorer} first. */
package org.remblai.aligner.set;
