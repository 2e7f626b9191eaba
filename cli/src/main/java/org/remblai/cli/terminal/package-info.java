/**
 * What every command prints with: tables, progress bars and exit codes. Read {@link ExitCode}
 * first.
 */
package org.remblai.cli.terminal;
