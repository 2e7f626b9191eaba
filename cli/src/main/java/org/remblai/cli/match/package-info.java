/** {@code remblai match}. */
package org.remblai.cli.match;
