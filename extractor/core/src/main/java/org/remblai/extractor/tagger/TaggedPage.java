package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.crf.Lattice;

/** What a tagger makes of one page: its marks, grouped as records. */
final class TaggedPage {
  /** Spans less likely than this are not weighed. */
  private static final double FAINT = 0.001;

  /** A field that a page holds once is left empty when its best value is less likely than this. */
  private static final double DOUBTFUL = 0.05;

  private final Tagger tagger;
  private final TaggedFields slots;
  private final Tokens tokens;
  private final Lattice lattice;

  /** The model's number for each of the task's slots, since a schema may order its fields anew. */
  private final int[] learnt;

  private final List<TaggedValue> once = new ArrayList<>();
  private final List<List<TaggedValue>> records = new ArrayList<>();

  TaggedPage(Tagger tagger, TaggedFields slots, List<String> signatures, Tokens tokens) {
    this.tagger = tagger;
    this.slots = slots;
    this.tokens = tokens;
    List<String> fields = tagger.manifest().fields();
    learnt = signatures.stream().mapToInt(fields::indexOf).toArray();
    int[] asked = fields.stream().mapToInt(signatures::indexOf).toArray();
    lattice = tagger.weights().lattice(new Features(tokens, slots), tokens.size());
    int[] path = lattice.best();
    for (int from = 0, to; from < path.length; from = to) {
      Tag tag = tagger.manifest().tags().get(path[from]);
      to = from + 1;
      if (tag.role() != Tag.Role.AFTER) {
        int inside = tagger.label(tag.inside());
        while (to < path.length && path[to] == inside) {
          to++;
        }
        boolean resumes = tag.inside().role() == Tag.Role.CONTINUES_RESUMED;
        Range run = new Range(from, to);
        double probability =
            tag.role() == Tag.Role.OPENS || tag.role() == Tag.Role.BEGINS
                ? probability(tag.slot(), run)
                : lattice.span(from, to, path[from], inside);
        add(
            new TaggedValue(
                asked[tag.slot()], List.of(run), probability, tag.role() == Tag.Role.OPENS),
            resumes);
      }
    }
    records.removeIf(record -> record.get(0).start() >= tokens.own());
  }

  /** The records that begin on the page. What precedes the first belongs to the page before. */
  List<List<TaggedValue>> records() {
    return records;
  }

  /** The page's own values: each mark of a repeated field, and the likeliest value of any other. */
  List<TaggedValue> once() {
    List<TaggedValue> marks = new ArrayList<>(once);
    marks.removeIf(mark -> !slots.field(mark.slot()).repeated() || mark.start() >= tokens.own());
    for (int slot = 0; slot < slots.size() && !slots.listed(slot); slot++) {
      if (!slots.field(slot).repeated()) {
        likeliest(slot).ifPresent(marks::add);
      }
    }
    return marks;
  }

  private void add(TaggedValue mark, boolean resumes) {
    boolean listed = slots.listed(mark.slot());
    if (listed && mark.opens()) {
      records.add(new ArrayList<>());
    }
    if (listed && records.isEmpty()) {
      return;
    }
    List<TaggedValue> marks = listed ? records.get(records.size() - 1) : once;
    int held = marks.size() - 1;
    while (held >= 0 && marks.get(held).slot() != mark.slot()) {
      held--;
    }
    if (held >= 0 && resumes) {
      marks.set(held, marks.get(held).resumedBy(mark));
    } else if (held < 0 || !listed || slots.field(mark.slot()).repeated()) {
      marks.add(mark);
    } else if (held > 0 && mark.probability() > marks.get(held).probability()) {
      marks.set(held, mark);
    }
  }

  /** A value may be printed several times, as a total is, and each copy speaks for it. */
  private Optional<TaggedValue> likeliest(int slot) {
    Map<String, List<TaggedValue>> copies = new LinkedHashMap<>();
    for (TaggedValue mark : candidates(slot)) {
      String text = tokens.characters(mark.runs().get(0)).of(tokens.passage().text());
      copies.computeIfAbsent(text, unused -> new ArrayList<>()).add(mark);
    }
    Comparator<TaggedValue> byProbability = Comparator.comparingDouble(TaggedValue::probability);
    return copies.values().stream()
        .max(
            Comparator.comparingDouble(
                same -> same.stream().mapToDouble(TaggedValue::probability).sum()))
        .map(same -> Collections.max(same, byProbability))
        .filter(best -> best.probability() >= DOUBTFUL)
        .map(
            best ->
                once.stream()
                    .filter(
                        mark ->
                            mark.slot() == slot && mark.runs().get(0).equals(best.runs().get(0)))
                    .findFirst()
                    .orElse(best));
  }

  private List<TaggedValue> candidates(int slot) {
    int begins = tagger.label(new Tag(Tag.Role.BEGINS, learnt[slot]));
    int inside = tagger.label(new Tag(Tag.Role.CONTINUES, learnt[slot]));
    List<TaggedValue> candidates = new ArrayList<>();
    for (int from = 0; begins >= 0 && from < tokens.own(); from++) {
      double left = lattice.marginal(from, begins);
      for (int to = from + 1; left >= FAINT && to <= tokens.own(); to++) {
        double probability = lattice.span(from, to, begins, inside);
        left -= probability;
        if (probability >= FAINT) {
          candidates.add(new TaggedValue(slot, List.of(new Range(from, to)), probability, false));
        }
      }
    }
    return candidates;
  }

  /** That just these tokens are a value of the field, whether or not it opens a record. */
  private double probability(int field, Range run) {
    int inside = tagger.label(new Tag(Tag.Role.CONTINUES, field));
    double sum = 0;
    for (Tag.Role role : List.of(Tag.Role.OPENS, Tag.Role.BEGINS)) {
      int first = tagger.label(new Tag(role, field));
      sum += first < 0 ? 0 : lattice.span(run.from(), run.to(), first, inside);
    }
    return sum;
  }
}
