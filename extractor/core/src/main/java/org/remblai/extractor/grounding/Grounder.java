package org.remblai.extractor.grounding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.page.Page;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.cutting.Cutter;
import org.remblai.extractor.field.Field;
import org.remblai.extractor.field.Form;
import org.remblai.extractor.field.Value;
import org.remblai.extractor.schema.ResultSchema;
import org.remblai.extractor.text.Range;
import org.remblai.extractor.text.Spread;

/**
 * Traces every value of a prediction to the page, whatever made it. That a value is somewhere on
 * the page proves little, so each record is first given its own entry. It needs no truth and no
 * model, and is safe to share between threads.
 */
public final class Grounder {
  private final Cutter cutter;
  private final Function<JsonNode, Optional<FieldPath>> records;
  private final @Nullable Form form;

  private Grounder(Task task) {
    cutter = new Cutter(task.extract().get("entries"));
    Settings named = task.compare().get("records");
    if (task.schema().present()
        && task.extract().present()
        && !task.extract().get("strategy").text("").equals("statements")) {
      ResultSchema schema = ResultSchema.of(task);
      form = new Form(schema.record(), task.extract().get("fields"));
      records = data -> Optional.ofNullable(schema.records());
    } else {
      FieldPath path = named.present() ? FieldPath.parse(named.text()) : null;
      form = null;
      records =
          data ->
              path == null
                  ? Optional.ofNullable(Leaf.onlyList(data))
                  : Optional.of(path).filter(p -> p.size() > 0 || data.isArray());
    }
  }

  /** Any task will do; {@code extract.entries} and {@code extract.fields} are used where given. */
  public static Grounder of(Task task) {
    return new Grounder(task);
  }

  /**
   * Grounds a page's data.
   *
   * @param next the neighbouring page, where the last entry may go on
   * @param known the grounding that Remblai's own extraction gave with this data, whose places are
   *     kept; null for an imported prediction
   */
  public Grounding ground(Page page, @Nullable Page next, JsonNode data, @Nullable JsonNode known) {
    Spread spread = new Spread(page, next);
    return trace(
        spread,
        data,
        pointer ->
            Optional.ofNullable(known).flatMap(k -> Trace.fromJson(k.path(pointer), spread)));
  }

  /** Grounds a strategy's data, some of whose values it copied from known places. */
  public Grounding ground(Spread spread, JsonNode data, Map<String, Value> values) {
    return trace(
        spread,
        data,
        pointer ->
            Optional.ofNullable(values.get(pointer))
                .filter(value -> !value.ranges().isEmpty())
                .map(
                    value ->
                        new Trace(
                            value.inherited() ? Trace.Status.INHERITED : Trace.Status.GROUNDED,
                            value.ranges(),
                            false)));
  }

  private Grounding trace(Spread spread, JsonNode data, Function<String, Optional<Trace>> known) {
    // Statements are quotations from running text: it has no entries, and their offsets are not
    // printed.
    boolean quotes = Leaf.holdsQuotations(data);
    FieldPath list = quotes ? null : records.apply(data).orElse(null);
    List<Range> entries =
        list == null
            ? List.of()
            : cutter.cut(spread).stream().map(entry -> entry.text().extent()).toList();
    Range page =
        new Range(
            0,
            Math.max(
                spread.pageEnd(), entries.isEmpty() ? 0 : entries.get(entries.size() - 1).to()));
    Finder finder = new Finder(page.of(spread.text()));

    List<Leaf> leaves = quotes ? Leaf.quotations(data) : Leaf.of(data, list);
    leaves.removeIf(
        leaf -> field(leaf).filter(field -> field.isConstant(leaf.value())).isPresent());
    Map<String, Trace> traces = new HashMap<>();
    leaves.forEach(
        leaf ->
            known
                .apply(leaf.pointer())
                .ifPresent(trace -> traces.put(leaf.pointer(), claimed(trace, finder))));
    if (traces.size() < leaves.size()) {
      Map<String, Range> homes = homes(leaves, traces, entries, finder);
      for (Leaf leaf : leaves) {
        Range home = leaf.record() == null || entries.isEmpty() ? page : homes.get(leaf.record());
        traces.computeIfAbsent(
            leaf.pointer(), unused -> claimed(search(leaf, home, page, finder), finder));
      }
    }

    ObjectNode values = Json.object();
    leaves.forEach(
        leaf ->
            values.set(leaf.pointer(), requireNonNull(traces.get(leaf.pointer())).toJson(spread)));
    Map<String, Fraction> fractions = new LinkedHashMap<>();
    fractions.put(
        "grounded_values",
        new Fraction(
            (double) traces.values().stream().filter(Trace::sound).count(), traces.size()));
    if (entries.isEmpty()) {
      return new Grounding(values, List.of(), fractions);
    }
    Leftovers leftovers =
        new Leftovers(spread, finder, entries, new Range(entries.get(0).from(), page.to()));
    fractions.put("claimed_entries", leftovers.entries());
    fractions.put("claimed_numbers", leftovers.numbers());
    return new Grounding(values, leftovers.omissions(), fractions);
  }

  /** The entry of each record that has one, by the record's pointer. */
  private Map<String, Range> homes(
      List<Leaf> leaves, Map<String, Trace> known, List<Range> entries, Finder finder) {
    Map<String, Range> homes = new HashMap<>();
    Map<String, List<Leaf>> records = new LinkedHashMap<>();
    for (Leaf leaf : leaves) {
      Trace trace = known.get(leaf.pointer());
      if (leaf.record() != null && trace != null && trace.status() == Trace.Status.GROUNDED) {
        entries.stream()
            .filter(trace.ranges().get(0)::overlaps)
            .findFirst()
            .ifPresent(entry -> homes.put(leaf.record(), entry));
      }
      if (leaf.record() != null && !inherits(leaf)) {
        records.computeIfAbsent(leaf.record(), unused -> new ArrayList<>()).add(leaf);
      }
    }
    int[] chosen = new Attribution(finder.folded(), entries).entries(List.copyOf(records.values()));
    int index = 0;
    for (String record : records.keySet()) {
      int entry = chosen[index++];
      if (entry >= 0) {
        homes.putIfAbsent(record, entries.get(entry));
      }
    }
    return homes;
  }

  private Trace search(Leaf leaf, @Nullable Range home, Range page, Finder finder) {
    JsonNode value = leaf.value();
    Trace.Status elsewhere = inherits(leaf) ? Trace.Status.INHERITED : Trace.Status.MISATTRIBUTED;
    return Optional.ofNullable(home)
        .flatMap(entry -> finder.exactly(value, entry).or(() -> finder.approximately(value, entry)))
        .or(() -> finder.exactly(value, page).map(trace -> trace.as(elsewhere)))
        .orElse(Trace.UNGROUNDED);
  }

  private static Trace claimed(Trace trace, Finder finder) {
    if (trace.status() == Trace.Status.GROUNDED) {
      trace.ranges().forEach(finder::claim);
    }
    return trace;
  }

  private boolean inherits(Leaf leaf) {
    return field(leaf).map(Field::inheritance).isPresent();
  }

  private Optional<Field> field(Leaf leaf) {
    return form == null || leaf.record() == null ? Optional.empty() : form.find(leaf.field());
  }
}
