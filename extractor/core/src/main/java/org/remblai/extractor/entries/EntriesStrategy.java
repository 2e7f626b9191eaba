package org.remblai.extractor.entries;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.cutting.Cutter;
import org.remblai.extractor.cutting.Entry;
import org.remblai.extractor.field.Assembler;
import org.remblai.extractor.field.Draft;
import org.remblai.extractor.field.Filled;
import org.remblai.extractor.field.Form;
import org.remblai.extractor.field.Value;
import org.remblai.extractor.method.Strategy;
import org.remblai.extractor.prompt.PageFailure;
import org.remblai.extractor.prompt.Prompting;
import org.remblai.extractor.prompt.Session;
import org.remblai.extractor.schema.ResultSchema;
import org.remblai.extractor.schema.Shape;
import org.remblai.extractor.schema.Validator;
import org.remblai.extractor.text.Spread;

/** {@code strategy: entries}: the page is cut into entries, and each is read by itself. */
public final class EntriesStrategy implements Strategy {
  private final ResultSchema schema;
  private final Cutter cutter;
  private final Form recordForm;
  private final EntryReader recordReader;
  private final Form pageForm;
  private final EntryReader pageReader;

  public EntriesStrategy(Task task, ResultSchema schema) {
    Settings extract =
        task.extract()
            .allow(
                "strategy",
                "entries",
                "fields",
                "page-fields",
                "examples",
                "output",
                "prompt-cache",
                "max-tokens");
    if (!(schema.record() instanceof Shape.Group)) {
      throw task.schema()
          .complaint("has no records with properties; give it some, or use strategy: page");
    }
    this.schema = schema;
    cutter = new Cutter(extract.get("entries"));
    recordForm = new Form(schema.record(), extract.get("fields"));
    recordReader = new EntryReader(task, recordForm, Prompting.examples(task));
    FieldPath records = schema.records();
    if (records == null && extract.get("entries").present()) {
      throw extract
          .get("entries")
          .complaint("has no use, as the document is one record; name its list in compare.records");
    }
    pageForm =
        new Form(
            without(schema.shape(), records == null ? FieldPath.ROOT : records),
            extract.get("page-fields"));
    pageReader = new EntryReader(task, pageForm, List.of());
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public JsonNode decoding() {
    return recordReader.prompting().describe();
  }

  @Override
  public boolean needsModel() {
    return false;
  }

  @Override
  public Result extract(Spread spread, Session session) {
    FieldPath records = schema.records();
    if (records == null) {
      Draft whole = wholePage(recordForm, recordReader, spread, session);
      return new Result(whole.data(), whole.values());
    }
    Assembler assembler = new Assembler(recordForm, spread);
    Map<Entry, Draft> drafts = new LinkedHashMap<>();
    List<Entry> entries = cutter.cut(spread);
    for (Entry entry : entries) {
      recordReader
          .read(entry.text(), session)
          .map(values -> assembler.assemble(entry, values))
          .filter(Draft::isRecord)
          .ifPresent(draft -> drafts.put(entry, draft));
    }
    if (session.problems().size() >= drafts.size()) {
      session.requireAnAnswer();
    }
    Draft outside = wholePage(pageForm, pageReader, spread, session);
    JsonPointer list = JsonPointer.empty();
    for (String key : records.keys()) {
      list = list.appendProperty(key);
    }
    dropInvalid(drafts, list, outside, session);
    if (entries.isEmpty() && spread.pageEnd() > 0) {
      session.report("no line begins an entry; if one should, set extract.entries.start");
    }
    return result(outside, list, drafts.values());
  }

  private static Draft wholePage(Form form, EntryReader reader, Spread spread, Session session) {
    Entry page = new Entry(spread.page(), null);
    Optional<List<Filled>> values =
        spread.pageEnd() == 0 ? Optional.of(List.of()) : reader.read(page.text(), session);
    if (values.isEmpty()) {
      session.requireAnAnswer();
    }
    return new Assembler(form, spread).assemble(page, values.orElse(List.of()));
  }

  /** A record that breaks the full schema is reported, and does not take the page with it. */
  private void dropInvalid(
      Map<Entry, Draft> drafts, JsonPointer list, Draft outside, Session session) {
    List<Entry> entries = List.copyOf(drafts.keySet());
    Pattern inRecord = Pattern.compile(Pattern.quote(list.toString()) + "/(\\d+)(/.*)?");
    JsonNode data = result(outside, list, drafts.values()).data();
    for (Validator.Violation violation : schema.validator().violations(data)) {
      Matcher place = inRecord.matcher(violation.pointer());
      if (!violation.absent() && place.matches()) {
        Entry entry = entries.get(Integer.parseInt(place.group(1)));
        if (drafts.remove(entry) != null) {
          session.report(entry.text().text(), "its record breaks the schema (" + violation + ")");
        }
      }
    }
    if (drafts.isEmpty() && !entries.isEmpty()) {
      throw new PageFailure("no record follows the schema; " + session.problems().get(0));
    }
  }

  private static Result result(Draft outside, JsonPointer list, Collection<Draft> drafts) {
    JsonNode data = list.matches() ? Json.MAPPER.createArrayNode() : outside.data().deepCopy();
    ArrayNode records = list.matches() ? (ArrayNode) data : data.withArray(list);
    Map<String, Value> values = new LinkedHashMap<>(outside.values());
    for (Draft draft : drafts) {
      String record = list.appendIndex(records.size()).toString();
      draft.values().forEach((pointer, value) -> values.put(record + pointer, value));
      records.add(draft.data());
    }
    return new Result(data, values);
  }

  /** What a page's result holds beside its records. */
  private static Shape without(Shape shape, FieldPath records) {
    if (records.size() == 0 || !(shape instanceof Shape.Group group)) {
      return new Shape.Group(Map.of(), Set.of());
    }
    Map<String, Shape> members = new LinkedHashMap<>(group.members());
    FieldPath below = records.after(records.head(1));
    members.computeIfPresent(
        records.keys().get(0), (key, member) -> below.size() == 0 ? null : without(member, below));
    return new Shape.Group(members, group.required());
  }
}
