package org.remblai.assessment.sweep;

import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;

/**
 * Lines that run on, without the marker or the number that opens them.
 *
 * @param item the {@link Marker#style} of a list's item; null for other text
 * @param section the number or title of the last heading above it
 * @param heading whether it is a heading itself
 */
record Paragraph(
    Range range, @Nullable String item, int indent, @Nullable String section, boolean heading) {
  Paragraph reaching(int end) {
    return new Paragraph(new Range(range.from(), end), item, indent, section, heading);
  }
}
