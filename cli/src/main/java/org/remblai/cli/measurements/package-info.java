/**
 * The commands that read the ledger, add to it, and export from it. Read {@link
 * MeasurementsCommand} first.
 */
package org.remblai.cli.measurements;
