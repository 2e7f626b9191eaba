package org.remblai.common.value;

import org.remblai.common.passage.Range;

/** An amount or a day, and the characters of a text that print it. */
public record Printed<T>(T value, Range range) {}
