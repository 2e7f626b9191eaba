package org.remblai.aligner.voting;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.record.ComparedField;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.common.document.FieldPath;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;
import org.remblai.common.task.TaskPattern;
import org.remblai.common.text.Spelling;

/**
 * What is voted on in the records of one list.
 *
 * @param strict reads records, and says when two values are the same
 * @param likeness says which records are one and the same, though they may differ in a letter
 * @param outline where the fields stand in a record
 */
record VotedFields(
    RecordComparison strict, RecordComparison likeness, List<Box> boxes, EnclosingObjects outline) {
  /** Unrelated names are about 0.2 alike, and a record with one field of two wrong about 0.5. */
  private static final double SAME_RECORD = 0.4;

  private static final Set<String> UNFORGIVING = Set.of("exact", "ratcliff", "jaro-winkler");

  /** A nested list has no comparator. */
  private static final Set<String> NOT_TEXT = Set.of("", "jaccard", "number", "date", "cell");

  enum Sort {
    TEXT,
    /** A number or a date. */
    FIGURE,
    SET,
    RECORDS
  }

  /**
   * One compared field.
   *
   * @param pointer from its record
   * @param items the form of its nested records, or of its members when it holds a list
   * @param fragments the patterns that the task declares for it
   */
  record Box(
      ComparedField field,
      Sort sort,
      String pointer,
      @Nullable VotedFields items,
      List<TaskPattern> fragments) {
    String name() {
      return field.name();
    }

    /** Whether the instrument sees no difference at all. */
    boolean same(ComparedValue one, ComparedValue other) {
      if (one.isEmpty() || other.isEmpty()) {
        return one.isEmpty() && other.isEmpty();
      }
      try {
        return one.fingerprint() == other.fingerprint()
            || field.comparison().quality(one, other) >= 1;
      } catch (BadInputException dayOrMonthFirst) {
        return false;
      }
    }
  }

  static VotedFields of(Instrument instrument, Settings fragments) {
    ObjectNode forgiving = instrument.toJson().deepCopy();
    forgiving.put("empty", "skip").put("matching", "assignment").put("threshold", SAME_RECORD);
    for (JsonNode field : forgiving.path("fields")) {
      ObjectNode rule = (ObjectNode) field;
      String with = rule.path("with").asText();
      if (UNFORGIVING.contains(with)) {
        rule.put("with", "levenshtein");
      } else if (with.equals("date") && !rule.has("order")) {
        rule.put("order", "dmy");
      }
    }
    List<String> texts = texts(instrument);
    fragments.members().forEach((name, patterns) -> checkText(name, patterns, texts));
    return of(
        instrument.recordComparison(),
        Instrument.fromJson(forgiving).recordComparison(),
        texts,
        fragments);
  }

  /** The names of the fields that are compared as text. */
  static List<String> texts(Instrument instrument) {
    return instrument
        .toJson()
        .path("fields")
        .propertyStream()
        .filter(field -> !NOT_TEXT.contains(field.getValue().path("with").asText()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Reads each spelling of a number or a date once, as most voters repeat one another. */
  RecordComparison reader() {
    List<ComparedField> fields = new ArrayList<>();
    for (Box box : boxes) {
      ComparedField field = box.field();
      fields.add(
          box.sort() == Sort.FIGURE
              ? new ComparedField(
                  field.name(), field.path(), 1, new Remembering(field.comparison()))
              : field);
    }
    return new RecordComparison(fields, false, Matching.ASSIGNMENT, 0);
  }

  static String pointer(FieldPath path) {
    JsonPointer pointer = JsonPointer.empty();
    for (String key : path.keys()) {
      pointer = pointer.appendProperty(key);
    }
    return pointer.toString();
  }

  private static void checkText(String name, Settings patterns, List<String> texts) {
    if (!texts.contains(name)) {
      throw patterns.complaint("is no field compared as text; " + Spelling.suggest(name, texts));
    }
  }

  private static VotedFields of(
      RecordComparison strict, RecordComparison likeness, List<String> texts, Settings fragments) {
    List<Box> boxes = new ArrayList<>();
    for (int f = 0; f < strict.fields().size(); f++) {
      ComparedField field = strict.fields().get(f);
      Comparison forgiving = likeness.fields().get(f).comparison();
      Sort sort;
      VotedFields items;
      if (field.comparison() instanceof NestedRecords nested) {
        sort = Sort.RECORDS;
        items =
            of(
                nested.recordComparison(),
                ((NestedRecords) forgiving).recordComparison(),
                texts,
                fragments);
      } else if (field.comparison() instanceof Jaccard set) {
        sort = Sort.SET;
        ComparedField member =
            new ComparedField(
                field.name(), FieldPath.ROOT, 1, TextComparison.exact(set.normalising()));
        RecordComparison exact =
            new RecordComparison(List.of(member), false, Matching.ASSIGNMENT, 1);
        items = ofMembers(exact, exact);
      } else {
        sort = texts.contains(field.name()) ? Sort.TEXT : Sort.FIGURE;
        items =
            field.comparison() instanceof ScalarOrList list
                ? ofMembers(list.recordComparison(), ((ScalarOrList) forgiving).recordComparison())
                : null;
      }
      List<TaskPattern> declared = TaskPattern.list(fragments.get(field.name()));
      boxes.add(new Box(field, sort, pointer(field.path()), items, declared));
    }
    EnclosingObjects outline =
        EnclosingObjects.of(strict.fields().stream().map(ComparedField::path).toList());
    return new VotedFields(strict, likeness, List.copyOf(boxes), outline);
  }

  private static VotedFields ofMembers(RecordComparison strict, RecordComparison likeness) {
    Box member = new Box(strict.fields().get(0), Sort.FIGURE, "", null, List.of());
    return new VotedFields(
        strict, likeness, List.of(member), EnclosingObjects.of(List.of(FieldPath.ROOT)));
  }

  private static final class Remembering implements Comparison {
    private final Comparison comparison;
    private final Map<String, ComparedValue> read = new HashMap<>();

    Remembering(Comparison comparison) {
      this.comparison = comparison;
    }

    @Override
    public ComparedValue read(JsonNode node) {
      return node.isTextual()
          ? read.computeIfAbsent(node.textValue(), text -> comparison.read(node))
          : comparison.read(node);
    }

    @Override
    public double quality(ComparedValue truth, ComparedValue prediction) {
      return comparison.quality(truth, prediction);
    }

    @Override
    public ComparedValue unite(ComparedValue first, ComparedValue second) {
      return comparison.unite(first, second);
    }
  }
}
