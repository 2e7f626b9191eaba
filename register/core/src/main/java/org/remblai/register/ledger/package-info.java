/**
 * The entries of the ledger, their chain of hashes, their statuses and their citations. Read {@link
 * LedgerEntry} first.
 */
package org.remblai.register.ledger;
