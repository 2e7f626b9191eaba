/**
 * What can be seen of a page's prediction with no truth. Read {@link
 * org.remblai.common.signal.PageSignals} first. The estimate and the monitor both work from these.
 */
package org.remblai.common.signal;
