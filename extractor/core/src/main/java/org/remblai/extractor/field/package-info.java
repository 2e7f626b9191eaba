/**
 * Assembles the values that were found in entries into records of the schema's shape. Read {@link
 * Assembler} first.
 */
package org.remblai.extractor.field;
