package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.common.cutting.Cutter;
import org.remblai.common.field.Field;
import org.remblai.common.field.RecordFields;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.schema.Shape;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Spelling;
import org.remblai.extractor.field.ItemGrouping;
import org.remblai.extractor.strategy.PageFields;
import org.remblai.extractor.tagger.feature.Features;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * The fields that a task leaves to its tagger, numbered: those read once a page, then the records'.
 */
public final class TaggedFields {
  private final PageFields forms;
  private final Cutter cutter;
  private final List<Field> fields = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final int once;
  private final BitSet mended;
  private final boolean mayMendOthers;
  private final List<String> signatures;

  public TaggedFields(Task task, ResultSchema schema) {
    Settings extract =
        task.extract().allow("strategy", "entries", "fields", "page-fields", "leave-out", "mend");
    forms = new PageFields(task, schema);
    cutter = new Cutter(extract.get("entries"));
    Set<String> leftOut = named(extract.get("leave-out"));
    add(forms.once(), leftOut);
    once = fields.size();
    if (forms.listed()) {
      add(forms.record(), leftOut);
    }
    if (fields.size() == (forms.listed() ? once : 0)) {
      throw extract.complaint(
          "leaves the tagger no field of a record to learn; use strategy: entries");
    }
    Set<String> toMend = named(extract.get("mend"));
    mayMendOthers = !extract.get("mend").present();
    signatures = IntStream.range(0, size()).mapToObj(this::signature).toList();
    mended = new BitSet();
    IntStream.range(0, size()).filter(slot -> toMend.contains(name(slot))).forEach(mended::set);
  }

  public PageFields forms() {
    return forms;
  }

  Cutter cutter() {
    return cutter;
  }

  public int size() {
    return fields.size();
  }

  public Field field(int slot) {
    return fields.get(slot);
  }

  public String name(int slot) {
    return names.get(slot);
  }

  /** Whether a field belongs to the records of a list, and not to the page. */
  public boolean listed(int slot) {
    return slot >= once;
  }

  /** Whether the task asks that its OCR be mended from the values that were learnt. */
  public boolean mended(int slot) {
    return mended.get(slot);
  }

  /** Whether the task leaves it to the truth to show which fields to mend. */
  public boolean mayMendOthers() {
    return mayMendOthers;
  }

  /** Whether a page holds a field once. */
  public boolean isSingle(int slot) {
    return !listed(slot) && !field(slot).repeated();
  }

  /** Whether a field has one value in its record or in its item, and is not a list of values. */
  public boolean isOnePerItem(int slot) {
    return !field(slot).repeated()
        || nestedItems().stream().anyMatch(item -> ItemGrouping.holdsOnce(item, field(slot)));
  }

  /** The item of each list of objects within a record or beside the records. */
  public List<RecordFields.Part> nestedItems() {
    return Stream.of(forms.once(), forms.record())
        .distinct()
        .flatMap(form -> itemsWithin(form.root()))
        .toList();
  }

  private static Stream<RecordFields.Part> itemsWithin(RecordFields.Part part) {
    boolean listsObjects =
        part.shape() instanceof Shape.ListOf list && list.item() instanceof Shape.Group;
    return Stream.concat(
        listsObjects ? part.parts().stream() : Stream.empty(),
        part.parts().stream().flatMap(TaggedFields::itemsWithin));
  }

  /** Each field as a model file knows it. Their descriptions and rules may change freely. */
  public List<String> signatures() {
    return signatures;
  }

  /** The features of some tokens. {@code days} says that the truth of some field is an ISO day. */
  public Features features(Tokens tokens, boolean days) {
    return new Features(
        tokens,
        once > 0,
        days || fields.stream().anyMatch(field -> field.type().kind() == Shape.Kind.NUMBER));
  }

  /**
   * What the tagger reads of a spread. Running headers count only where a page has fields of its
   * own, or where it has {@code headings}, which at the top of a page look the same.
   */
  public Tokens tokens(Spread spread, boolean headings) {
    List<Spread.Row> rows = new ArrayList<>();
    int overleaf = forms.listed() ? Tokens.OVERLEAF_LINES : 0;
    for (Spread.Row row : spread.rows()) {
      boolean own = row.range().from() < spread.pageEnd();
      if (((own && (once > 0 || headings) && row.aside()) || cutter.kept(spread, row))
          && (own || overleaf-- > 0)) {
        rows.add(row);
      }
    }
    return new Tokens(spread, rows);
  }

  private String signature(int slot) {
    return name(slot)
        + " ("
        + (field(slot).repeated() ? "repeated " : "")
        + Settings.spelling(field(slot).type().kind())
        + (listed(slot) ? ")" : " of the page)");
  }

  private void add(RecordFields form, Set<String> leftOut) {
    for (Field field : form.fields()) {
      boolean ruled =
          field.source() == Field.Source.PATTERN || field.source() == Field.Source.ELSEWHERE;
      if (!ruled && !leftOut.contains(field.path().toString())) {
        fields.add(field);
        names.add(field.path().toString());
      }
    }
  }

  private Set<String> named(Settings list) {
    List<String> known =
        Stream.of(forms.once(), forms.record())
            .flatMap(form -> form.fields().stream())
            .map(field -> field.path().toString())
            .toList();
    Set<String> named = new HashSet<>();
    for (Settings item : list.items()) {
      if (!known.contains(item.text())) {
        throw item.complaint(
            "is not a field of the schema; " + Spelling.suggest(item.text(), known));
      }
      named.add(item.text());
    }
    return named;
  }
}
