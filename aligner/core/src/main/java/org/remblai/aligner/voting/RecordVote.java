package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.RecordList;

/** The vote on each field of one record, among the voters that gave the record. */
final class RecordVote implements PendingVote {
  private final VotedFields form;
  private final @Nullable JsonNode[] written;
  private final PendingVote[] fields;

  RecordVote(VotedFields form, @Nullable ComparedRecord[] records, boolean cutText) {
    this.form = form;
    written = new JsonNode[records.length];
    for (int voter = 0; voter < records.length; voter++) {
      ComparedRecord record = records[voter];
      written[voter] = record == null ? null : record.source();
    }
    fields = new PendingVote[form.boxes().size()];
    Arrays.setAll(fields, field -> contest(form, field, records, cutText));
  }

  @Override
  public JsonNode decide(VoteCount counting, String pointer) {
    JsonNode[] voted = new JsonNode[fields.length];
    for (int field = 0; field < fields.length; field++) {
      voted[field] = fields[field].decide(counting, pointer + form.boxes().get(field).pointer());
    }
    return form.outline().fill(voted, written, counting.standing.weights());
  }

  private static PendingVote contest(
      VotedFields form, int field, @Nullable ComparedRecord[] records, boolean cutText) {
    VotedFields.Box box = form.boxes().get(field);
    if (box.sort() != VotedFields.Sort.RECORDS) {
      return new ValueVote(form, field, records, cutText);
    }
    List<List<ComparedRecord>> lists = new ArrayList<>();
    BitSet cast = new BitSet();
    // Some records have text, such as a cross-reference, in place of their list.
    int listsOverTexts = 0;
    for (ComparedRecord record : records) {
      ComparedValue value = record == null ? ComparedValue.EMPTY : record.value(field);
      cast.set(lists.size(), record != null);
      lists.add(NestedRecords.entries(value));
      listsOverTexts += value instanceof RecordList ? 1 : value.isEmpty() ? 0 : -1;
    }
    return listsOverTexts > 0
        ? new ListVote(requireNonNull(box.items()), box.name(), lists, cast, cutText)
        : new ValueVote(form, field, records, cutText);
  }
}
