/**
 * Outlasting faults that pass, such as an outage of the database or the broker. Read {@link Retry}
 * first.
 */
package org.remblai.service.retry;
