package org.remblai.aligner.set;

import java.util.List;

/** The figures for each value of a key, the weakest first, and last those with no figure. */
public record Slices(String by, List<Slice> slices) {}
