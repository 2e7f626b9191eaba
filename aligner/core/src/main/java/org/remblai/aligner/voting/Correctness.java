package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.RecordList;
import org.remblai.common.task.Task;

/**
 * Says which values of a document are right. Records are paired with the truth's as a vote pairs
 * them, and a value is right when its comparator gives it 1: one wrong letter makes it wrong.
 */
public final class Correctness {
  /**
   * One value that was given, or should have been.
   *
   * @param pointer null for a value of a record that was missed
   * @param truePointer null for a value of a record that the truth lacks
   */
  record Marked(
      @Nullable String pointer,
      @Nullable String truePointer,
      String field,
      String pattern,
      boolean right) {}

  /** Some records, and how their pointers begin. A record that stands alone has no index. */
  private record Side(List<ComparedRecord> records, String pointer, boolean alone) {
    String pointer(ComparedRecord record) {
      return alone ? pointer : pointer + "/" + record.index();
    }
  }

  /** A record, and its pointer. */
  private record Placed(ComparedRecord record, String pointer) {
    Side nested(VotedFields.Box box, int field) {
      return new Side(
          NestedRecords.entries(record.value(field)),
          pointer + box.pointer(),
          box.field().path().in(record.source()).isObject());
    }
  }

  private static final Side NOTHING = new Side(List.of(), "", false);

  private final VotedDocument layout;
  private final Side truth;

  Correctness(VotedDocument layout, JsonNode truth) {
    this.layout = layout;
    this.truth = side(layout, truth);
  }

  /** Whether each compared value of {@code data} is right, by JSON Pointer. */
  public static Map<String, Boolean> of(Instrument instrument, JsonNode truth, JsonNode data) {
    VotedDocument layout = new VotedDocument(instrument, Task.unnamed().panel());
    return byPointer(new Correctness(layout, truth).marks(data));
  }

  static Map<String, Boolean> byPointer(List<Marked> marks) {
    Map<String, Boolean> right = new LinkedHashMap<>();
    for (Marked mark : marks) {
      if (mark.pointer() != null) {
        right.put(mark.pointer(), mark.right());
      }
    }
    return right;
  }

  List<Marked> marks(@Nullable JsonNode data) {
    List<Marked> marks = new ArrayList<>();
    mark(layout.form, truth, data == null ? NOTHING : side(layout, data), marks);
    return marks;
  }

  private static Side side(VotedDocument layout, JsonNode document) {
    JsonNode records = layout.records(document);
    return new Side(layout.form.strict().read(records), layout.pointer, records.isObject());
  }

  private static void mark(VotedFields form, Side truth, Side given, List<Marked> marks) {
    IdentityHashMap<ComparedRecord, ComparedRecord> partners = new IdentityHashMap<>();
    if (truth.alone() && given.alone() && truth.records().size() * given.records().size() == 1) {
      partners.put(given.records().get(0), truth.records().get(0));
    } else {
      Clusters.pair(form.likeness(), truth.records(), given.records(), truth.records())
          .forEach(pair -> partners.put(pair.prediction(), pair.truth()));
    }
    Set<ComparedRecord> missed = new LinkedHashSet<>(truth.records());
    for (ComparedRecord record : given.records()) {
      ComparedRecord partner = partners.get(record);
      missed.remove(partner);
      Placed expected = partner == null ? null : new Placed(partner, truth.pointer(partner));
      markFields(form, expected, new Placed(record, given.pointer(record)), marks);
    }
    missed.forEach(
        record -> markFields(form, new Placed(record, truth.pointer(record)), null, marks));
  }

  private static void markFields(
      VotedFields form, @Nullable Placed truth, @Nullable Placed given, List<Marked> marks) {
    for (int field = 0; field < form.boxes().size(); field++) {
      VotedFields.Box box = form.boxes().get(field);
      ComparedValue expected = truth == null ? ComparedValue.EMPTY : truth.record().value(field);
      ComparedValue value = given == null ? ComparedValue.EMPTY : given.record().value(field);
      if (box.sort() == VotedFields.Sort.RECORDS
          && (given == null ? expected : value) instanceof RecordList) {
        mark(
            requireNonNull(box.items()),
            truth == null ? NOTHING : truth.nested(box, field),
            given == null ? NOTHING : given.nested(box, field),
            marks);
      } else {
        marks.add(
            new Marked(
                given == null ? null : given.pointer() + box.pointer(),
                truth == null ? null : truth.pointer() + box.pointer(),
                box.name(),
                EndingPattern.pattern(value),
                truth != null && given != null && box.same(expected, value)));
      }
    }
  }
}
