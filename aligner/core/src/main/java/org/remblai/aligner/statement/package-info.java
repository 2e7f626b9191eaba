/**
 * Scores statements that are quoted from running text, and explains each miss. Read {@link
 * StatementScorer} first.
 */
package org.remblai.aligner.statement;
