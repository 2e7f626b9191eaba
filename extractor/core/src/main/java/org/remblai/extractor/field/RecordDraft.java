package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;

/**
 * A record that is not validated yet.
 *
 * @param values those that were read on the page, by JSON Pointer within the record
 * @param isRecord false when its entry gave nothing, or lacks a required field
 * @param open the fields that it would take from a heading on an earlier page
 */
public record RecordDraft(
    JsonNode data, Map<String, PrintedValue> values, boolean isRecord, Set<Field> open) {

  public RecordDraft withOpen(Set<Field> more) {
    Set<Field> all = new HashSet<>(open);
    all.addAll(more);
    return new RecordDraft(data, values, isRecord, all);
  }
}
