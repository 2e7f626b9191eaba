/**
 * Backs up the database while the services run, and restores a backup of any release. Read {@link
 * Backup} first.
 */
package org.remblai.local.backup;
