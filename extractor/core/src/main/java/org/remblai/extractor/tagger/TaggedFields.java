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
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Spelling;
import org.remblai.extractor.strategy.PageFields;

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

  /** Each field as a model file knows it. Their descriptions and rules may change freely. */
  public List<String> signatures() {
    return IntStream.range(0, size())
        .mapToObj(
            slot ->
                name(slot)
                    + " ("
                    + (field(slot).repeated() ? "repeated " : "")
                    + Settings.spelling(field(slot).type().kind())
                    + (listed(slot) ? ")" : " of the page)"))
        .toList();
  }

  /**
   * What the tagger reads of a spread. Running headers count only where a page has fields of its
   * own.
   */
  public Tokens tokens(Spread spread) {
    List<Spread.Row> rows = new ArrayList<>();
    int overleaf = forms.listed() ? Tokens.OVERLEAF_LINES : 0;
    for (Spread.Row row : spread.rows()) {
      boolean own = row.range().from() < spread.pageEnd();
      if (((own && once > 0 && row.aside()) || cutter.kept(spread, row))
          && (own || overleaf-- > 0)) {
        rows.add(row);
      }
    }
    return new Tokens(spread, rows);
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
