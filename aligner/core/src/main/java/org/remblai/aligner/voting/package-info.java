/**
 * Votes on what several systems made of a page, and calibrates the confidence of each value on
 * pages with truth. Read {@link Voting} first.
 */
package org.remblai.aligner.voting;
