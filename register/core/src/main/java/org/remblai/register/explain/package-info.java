/**
 * Splits the change between two measurements among system, truth, instrument and corpus. Read
 * {@link Explainer} first.
 */
package org.remblai.register.explain;
