/** The command {@code rank}, which puts several systems in order on one truth. */
package org.remblai.cli.rank;
