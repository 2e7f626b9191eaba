/** {@code remblai monitor}, which watches a file of predictions for a fall in quality. */
package org.remblai.cli.monitor;
