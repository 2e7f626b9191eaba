/**
 * The command line. Each package below holds the commands of one job, which call a core or the
 * services. Read {@link Remblai} first.
 */
package org.remblai.cli;
