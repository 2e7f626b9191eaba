/** Writes the ledger, reads it, and sends its entries out. Read {@link Ledger} first. */
package org.remblai.register.measurements;
