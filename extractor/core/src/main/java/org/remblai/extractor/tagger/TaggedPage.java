package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.remblai.common.passage.Range;
import org.remblai.common.schema.Shape;
import org.remblai.extractor.tagger.crf.Lattice;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.feature.Features;
import org.remblai.extractor.tagger.token.Tokens;

/** The values that one sequence model marks on a page, grouped by record. */
final class TaggedPage {
  /** Spans less likely than this are not weighed. */
  private static final double FAINT = 0.001;

  /** A field that a page holds once is left empty when its best value is less likely than this. */
  private static final double DOUBTFUL = 0.05;

  /** The same for a field that nearly every page had. */
  private static final double DOUBTFUL_IF_USUAL = 1e-6;

  private static final int BETWEEN_PIECES = 3;

  private final Tagger tagger;
  private final Chain chain;
  private final TaggedFields fields;
  private final Tokens tokens;
  private final Features features;
  private final Lattice lattice;

  /** The model's number for each of the task's fields, since a schema may order them anew. */
  private final int[] learnt;

  private final List<TaggedValue> once = new ArrayList<>();
  private final List<TaggedValue> headings = new ArrayList<>();
  private final List<List<TaggedValue>> records = new ArrayList<>();

  TaggedPage(Tagger tagger, Chain chain, TaggedFields fields, Tokens tokens) {
    this.tagger = tagger;
    this.chain = chain;
    this.fields = fields;
    this.tokens = tokens;
    List<String> known = tagger.manifest().fields();
    learnt = fields.signatures().stream().mapToInt(known::indexOf).toArray();
    int[] asked = known.stream().mapToInt(fields.signatures()::indexOf).toArray();
    features = fields.features(tokens, !tagger.rules().days().isEmpty());
    lattice = chain.weights().lattice(features, tokens.size());
    int[] path = lattice.best();
    for (int from = 0, to; from < path.length; from = to) {
      Tag tag = chain.tags().get(path[from]);
      to = from + 1;
      if (tag.role() != Tag.Role.AFTER) {
        int inside = chain.label(tag.inside().role(), tag.slot());
        while (to < path.length && path[to] == inside) {
          to++;
        }
        Range run = new Range(from, to);
        double probability =
            tag.role() == Tag.Role.OPENS || tag.role() == Tag.Role.BEGINS
                ? probability(tag.slot(), run)
                : lattice.span(from, to, path[from], inside);
        add(
            new TaggedValue(asked[tag.slot()], List.of(run), probability, tag.role()),
            tag.inside().role());
      }
    }
    records.removeIf(record -> record.get(0).start() >= tokens.own());
    headings.removeIf(heading -> heading.start() >= tokens.own());
    once.removeIf(mark -> mark.start() >= tokens.own());
  }

  Tokens tokens() {
    return tokens;
  }

  /** The records that begin on the page. What precedes the first belongs to the page before. */
  List<List<TaggedValue>> records() {
    return records;
  }

  List<TaggedValue> headings() {
    return headings;
  }

  /** Each value of the fields that the page repeats outside its records. */
  List<TaggedValue> repeated() {
    return once.stream().filter(mark -> fields.field(mark.slot()).repeated()).toList();
  }

  /** The share of a value's words and numbers that the model never met. */
  double unseen(TaggedValue mark) {
    return features.unseen(mark.runs(), chain.weights()::knows);
  }

  /**
   * The likeliest value of a field that a page holds once. It may be printed several times, as a
   * total is, and each copy speaks for it.
   *
   * @param meaning what a span stands for, if it can be a value at all
   */
  Optional<TaggedValue> likeliest(int slot, Function<TaggedValue, Optional<?>> meaning) {
    Candidates candidates = new Candidates(chain, tokens, features, lattice);
    Ranker ranker = tagger.rules().singles().get(fields.name(slot));
    if (ranker == null) {
      return likeliestText(slot, candidates);
    }
    Map<Candidates.Candidate, Object> valid = new LinkedHashMap<>();
    candidates
        .of(learnt[slot])
        .forEach(
            span -> meaning.apply(whole(slot, span)).ifPresent(value -> valid.put(span, value)));
    List<Candidates.Candidate> spans = List.copyOf(valid.keySet());
    double present =
        Math.min(1, spans.stream().mapToDouble(Candidates.Candidate::probability).sum());
    boolean usual = tagger.manifest().usual().contains(fields.name(slot));
    if (present < (usual ? DOUBTFUL_IF_USUAL : DOUBTFUL)) {
      return Optional.empty();
    }
    double[] shares = candidates.shares(spans, ranker);
    Map<Object, Double> sums = new LinkedHashMap<>();
    IntStream.range(0, shares.length)
        .forEach(i -> sums.merge(valid.get(spans.get(i)), shares[i], Double::sum));
    Map.Entry<Object, Double> best = Collections.max(sums.entrySet(), Map.Entry.comparingByValue());
    return IntStream.range(0, shares.length)
        .filter(i -> best.getKey().equals(valid.get(spans.get(i))))
        .boxed()
        .max(Comparator.comparingDouble(i -> shares[i]))
        .map(
            i ->
                new TaggedValue(
                    slot,
                    whole(slot, spans.get(i)).runs(),
                    best.getValue() * Math.pow(present, usual ? 0.25 : 1),
                    Tag.Role.BEGINS));
  }

  /** By the sequence model alone, as a tagger of format 1 chooses. */
  private Optional<TaggedValue> likeliestText(int slot, Candidates candidates) {
    return candidates.above(learnt[slot], FAINT).stream()
        .collect(
            Collectors.groupingBy(
                span -> tokens.text(span.run()), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .max(
            Comparator.comparingDouble(
                same -> same.stream().mapToDouble(Candidates.Candidate::probability).sum()))
        .map(
            same ->
                Collections.max(
                    same, Comparator.comparingDouble(Candidates.Candidate::probability)))
        .filter(best -> best.probability() >= DOUBTFUL)
        .map(best -> whole(slot, best));
  }

  /** A span, with the second span that the best path gives it, if any. */
  private TaggedValue whole(int slot, Candidates.Candidate span) {
    return once.stream()
        .filter(mark -> mark.slot() == slot && mark.runs().get(0).equals(span.run()))
        .findFirst()
        .orElse(new TaggedValue(slot, List.of(span.run()), span.probability(), Tag.Role.BEGINS));
  }

  private void add(TaggedValue mark, Tag.Role inside) {
    if (inside == Tag.Role.CONTINUES_HEADING) {
      headings.add(mark);
      return;
    }
    boolean listed = fields.listed(mark.slot());
    if (listed && mark.role() == Tag.Role.OPENS) {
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
    if (held >= 0 && inside == Tag.Role.CONTINUES_RESUMED) {
      marks.set(held, marks.get(held).resumedBy(mark));
    } else if (held < 0 || !listed || fields.field(mark.slot()).repeated()) {
      marks.add(mark);
    } else if (held == marks.size() - 1 && isRestOf(marks.get(held), mark)) {
      marks.set(held, marks.get(held).extendedTo(mark));
    } else if (held > 0 && mark.probability() > marks.get(held).probability()) {
      marks.set(held, mark);
    }
  }

  /** A long text is often marked in pieces, with a mark or a word between them. */
  private boolean isRestOf(TaggedValue first, TaggedValue second) {
    return !tagger.isFormat1()
        && fields.field(first.slot()).type().kind() == Shape.Kind.STRING
        && second.start() - first.end() <= BETWEEN_PIECES;
  }

  /** That just these tokens are a value of the field, whether or not it opens a record. */
  private double probability(int field, Range run) {
    int inside = chain.label(Tag.Role.CONTINUES, field);
    double sum = 0;
    for (Tag.Role role : List.of(Tag.Role.OPENS, Tag.Role.BEGINS)) {
      int first = chain.label(role, field);
      sum += first < 0 ? 0 : lattice.span(run.from(), run.to(), first, inside);
    }
    return sum;
  }
}
