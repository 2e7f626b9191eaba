/**
 * Writes a measurement's records, or the measurements themselves, as CSV or JSON Lines. Read {@link
 * Records} first.
 */
package org.remblai.register.export;
