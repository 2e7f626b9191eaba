/**
 * The command that measures predictions against truth with no server, and its printouts. Read
 * {@link ScoreCommand} first.
 */
package org.remblai.cli.score;
