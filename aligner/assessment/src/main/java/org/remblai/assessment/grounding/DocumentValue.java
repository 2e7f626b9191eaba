package org.remblai.assessment.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.statement.SentenceList;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Pointers;

/**
 * A value of a document that a page could print.
 *
 * @param record the pointer of its record; null outside the records
 * @param field its path within its record
 */
record DocumentValue(String pointer, @Nullable String record, FieldPath field, JsonNode value) {

  /** The leaves of a document whose records are listed at a path, or which is one record. */
  static List<DocumentValue> of(JsonNode data, @Nullable FieldPath records) {
    List<DocumentValue> leaves = new ArrayList<>();
    collect(data, "", records == null ? "" : null, FieldPath.ROOT, records, leaves);
    return leaves;
  }

  static boolean holdsQuotations(JsonNode data) {
    JsonNode statements = data.path(SentenceList.STATEMENTS.key());
    return statements.isArray() && statements.valueStream().allMatch(item -> item.has("text"));
  }

  /** The text of each statement of a document. */
  static List<DocumentValue> quotations(JsonNode data) {
    List<DocumentValue> leaves = new ArrayList<>();
    JsonNode statements = data.path(SentenceList.STATEMENTS.key());
    for (int i = 0; i < statements.size(); i++) {
      collect(
          statements.get(i).path("text"),
          "/statements/" + i + "/text",
          null,
          FieldPath.ROOT,
          null,
          leaves);
    }
    return leaves;
  }

  private static void collect(
      JsonNode json,
      String pointer,
      @Nullable String record,
      FieldPath path,
      @Nullable FieldPath records,
      List<DocumentValue> leaves) {
    if (json.isArray()) {
      boolean ofRecords = record == null && path.equals(records);
      for (int i = 0; i < json.size(); i++) {
        String item = pointer + "/" + i;
        collect(
            json.get(i),
            item,
            ofRecords ? item : record,
            ofRecords ? FieldPath.ROOT : path,
            records,
            leaves);
      }
    } else if (json.isObject()) {
      for (Map.Entry<String, JsonNode> member : json.properties()) {
        String key = member.getKey();
        collect(
            member.getValue(),
            Pointers.child(pointer, key),
            record,
            path.child(key),
            records,
            leaves);
      }
    } else if (json.isNumber() || (json.isTextual() && !json.asText().isBlank())) {
      leaves.add(new DocumentValue(pointer, record, path, json));
    }
  }
}
