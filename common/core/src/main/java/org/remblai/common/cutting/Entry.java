package org.remblai.common.cutting;

import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Passage;

/**
 * The text of one record.
 *
 * @param heading the last heading above it on its page
 */
public record Entry(Passage text, @Nullable Passage heading) {}
