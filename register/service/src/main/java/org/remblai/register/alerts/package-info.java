/**
 * Runs the monitor over each run's outcomes, keeps its alerts, and sends them out. Read {@link
 * RunMonitors} first.
 */
package org.remblai.register.alerts;
