package org.remblai.extractor.field;

import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;

/** A value in its field. */
public record FieldValue(Field field, PrintedValue value) {}
