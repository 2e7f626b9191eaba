/**
 * Watches the pages of a run in their order of arrival, and says when they stop being like the
 * earlier ones. Read {@link org.remblai.register.monitor.Monitor} first; the statistics are in
 * {@link org.remblai.register.monitor.RankCusum}.
 */
package org.remblai.register.monitor;
