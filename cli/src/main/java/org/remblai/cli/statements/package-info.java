/** The command that lists a document's obligations. Read {@link SweepCommand} first. */
package org.remblai.cli.statements;
