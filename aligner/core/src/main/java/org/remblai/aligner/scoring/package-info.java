/** Turns the pairs of one page into its metrics. Read {@link Scorer} first. */
package org.remblai.aligner.scoring;
