/**
 * Takes outcomes from Kafka into their runs' accounts, and serves the pages behind a measurement.
 * Read {@link Accounts} first.
 */
package org.remblai.register.account;
