package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.remblai.common.cutting.Cutter;
import org.remblai.common.field.Field;
import org.remblai.common.field.RecordFields;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Spread;

/** What the last heading of a page gives to the fields that the task has inherit from headings. */
public record RuledHeadings(Cutter cutter, RecordFields form) {

  /** By field; a JSON null where the heading has no value for it. Empty if there is no heading. */
  public Map<String, JsonNode> last(Spread spread) {
    List<Field> fields =
        form.fields().stream()
            .filter(field -> field.inheritsHeading() && !field.repeated())
            .toList();
    Map.Entry<Integer, Passage> heading =
        fields.isEmpty() ? null : cutter.headings(spread).lowerEntry(spread.pageEnd());
    Map<String, JsonNode> last = new TreeMap<>();
    if (heading != null) {
      for (Field field : fields) {
        last.put(
            field.path().toString(),
            field.inHeading(heading.getValue()).stream()
                .findFirst()
                .map(field::rewritten)
                .orElse(NullNode.getInstance()));
      }
    }
    return last;
  }
}
