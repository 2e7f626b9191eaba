/**
 * Sums the results of a run's pages, in whatever order they come, and knows when it has settled.
 * Read {@link Tally} first.
 */
package org.remblai.register.tally;
