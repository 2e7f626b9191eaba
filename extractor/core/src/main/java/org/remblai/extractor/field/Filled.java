package org.remblai.extractor.field;

/** A value in its field. */
public record Filled(Field field, Value value) {}
