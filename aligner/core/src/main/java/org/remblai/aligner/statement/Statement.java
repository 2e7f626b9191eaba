package org.remblai.aligner.statement;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.common.document.DocumentLimits;
import org.remblai.common.document.FieldPath;
import org.remblai.common.document.Nfc;

/**
 * A true statement or a candidate.
 *
 * @param index its place in its list, from 0
 * @param source as it was written
 * @param text normalised
 */
record Statement(int index, JsonNode source, String text) {
  /** Those of a list that have any text. An item may be the text itself. */
  static List<Statement> read(JsonNode list, FieldPath field, Normalising normalising) {
    DocumentLimits.checkList(list.size());
    List<Statement> statements = new ArrayList<>();
    int index = 0;
    for (JsonNode item : list.isArray() ? list : List.of(list)) {
      JsonNode written = item.isTextual() ? item : field.in(item);
      String text = written.isValueNode() ? normalising.apply(Nfc.of(written.asText(""))) : "";
      if (!text.isEmpty()) {
        statements.add(new Statement(index, item, text));
      }
      index++;
    }
    return statements;
  }

  static List<String> texts(List<Statement> statements) {
    return statements.stream().map(Statement::text).toList();
  }

  int characters() {
    return text.codePointCount(0, text.length());
  }
}
