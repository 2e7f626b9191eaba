package org.remblai.aligner.record;

import org.remblai.aligner.comparator.Comparison;
import org.remblai.common.document.FieldPath;

/**
 * One compared part of a record.
 *
 * @param name its whole path from the top record, as the task writes it
 * @param path its path from the record or nested record that holds it
 */
public record ComparedField(String name, FieldPath path, double weight, Comparison comparison) {}
