/**
 * Taking pages out of a collection, erasing their content, and freeing what nothing needs. Read
 * {@link org.remblai.ingest.withdrawal.Withdrawals} first.
 */
package org.remblai.ingest.withdrawal;
