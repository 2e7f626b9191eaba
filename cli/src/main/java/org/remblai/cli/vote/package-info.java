/**
 * The commands that vote on several systems' records, and compare signals of confidence. Read
 * {@link VoteCommand} first.
 */
package org.remblai.cli.vote;
