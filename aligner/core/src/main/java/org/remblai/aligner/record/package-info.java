/**
 * Reads lists of records for comparing, weighs each pair, and pairs them. Read {@link
 * RecordComparison} first.
 */
package org.remblai.aligner.record;
