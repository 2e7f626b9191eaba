package org.remblai.extractor.cutting;

import org.jspecify.annotations.Nullable;
import org.remblai.extractor.text.Passage;

/**
 * The text of one record.
 *
 * @param heading the last heading above it on its page
 */
public record Entry(Passage text, @Nullable Passage heading) {}
