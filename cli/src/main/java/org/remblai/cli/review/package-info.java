/**
 * The command that decides on doubtful values from a terminal. Read {@link ReviewCommand} first.
 */
package org.remblai.cli.review;
