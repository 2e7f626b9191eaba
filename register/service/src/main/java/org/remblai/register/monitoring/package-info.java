/** The Prometheus gauges and counters of progress and quality. Read {@link Quality} first. */
package org.remblai.register.monitoring;
