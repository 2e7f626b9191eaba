/**
 * The commands that extract, ground, train and compare, with no server. Read {@link ExtractCommand}
 * first.
 */
package org.remblai.cli.extract;
