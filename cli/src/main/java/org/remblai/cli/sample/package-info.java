/**
 * The command that draws pages to be corrected, and says how many more a margin takes. Read {@link
 * SampleCommand} first.
 */
package org.remblai.cli.sample;
