package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Value;
import org.remblai.aligner.record.Entries;
import org.remblai.aligner.record.Entry;
import org.remblai.aligner.record.NestedRecords;

/** The vote on each field of one record, among the voters that gave the record. */
final class RecordContest implements Contest {
  private final BallotForm form;
  private final @Nullable JsonNode[] written;
  private final Contest[] fields;

  RecordContest(BallotForm form, @Nullable Entry[] records, boolean cutText) {
    this.form = form;
    written = new JsonNode[records.length];
    for (int voter = 0; voter < records.length; voter++) {
      Entry record = records[voter];
      written[voter] = record == null ? null : record.source();
    }
    fields = new Contest[form.boxes().size()];
    Arrays.setAll(fields, field -> contest(form, field, records, cutText));
  }

  @Override
  public JsonNode decide(Counting counting, String pointer) {
    JsonNode[] voted = new JsonNode[fields.length];
    for (int field = 0; field < fields.length; field++) {
      voted[field] = fields[field].decide(counting, pointer + form.boxes().get(field).pointer());
    }
    return form.outline().fill(voted, written, counting.standing.weights());
  }

  private static Contest contest(
      BallotForm form, int field, @Nullable Entry[] records, boolean cutText) {
    BallotForm.Box box = form.boxes().get(field);
    if (box.sort() != BallotForm.Sort.RECORDS) {
      return new ValueContest(form, field, records, cutText);
    }
    List<List<Entry>> lists = new ArrayList<>();
    BitSet cast = new BitSet();
    // Some records have text, such as a cross-reference, in place of their list.
    int listsOverTexts = 0;
    for (Entry record : records) {
      Value value = record == null ? Value.EMPTY : record.value(field);
      cast.set(lists.size(), record != null);
      lists.add(NestedRecords.entries(value));
      listsOverTexts += value instanceof Entries ? 1 : value.isEmpty() ? 0 : -1;
    }
    return listsOverTexts > 0
        ? new ListContest(requireNonNull(box.items()), box.name(), lists, cast, cutText)
        : new ValueContest(form, field, records, cutText);
  }
}
