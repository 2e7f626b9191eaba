package org.remblai.extractor.tagger.training;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.extractor.tagger.Candidates;
import org.remblai.extractor.tagger.Chain;
import org.remblai.extractor.tagger.Tag;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.Tagger;
import org.remblai.extractor.tagger.crf.Corpus;
import org.remblai.extractor.tagger.crf.Fitting;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.feature.Features;
import org.remblai.extractor.tagger.labelling.FieldRoles;
import org.remblai.extractor.tagger.labelling.Labelling;
import org.remblai.extractor.tagger.rule.LearntRules;
import org.remblai.extractor.tagger.token.Tokens;

/** Fits a tagger on some labelled pages. Its confidence is not yet calibrated. */
record TaggerFitting(TaggedFields fields, FieldRoles roles, long seed) {
  /**
   * A second span or an opening that is rarer than one in this many of its field's values is noise.
   */
  private static final int RARE = 100;

  private static final double USUAL = 0.95;

  /**
   * The share of features that a step of fitting sees. A value that is rare on its page needs more.
   */
  private static final double KEPT_FOR_LISTS = 0.12;

  private static final double KEPT_FOR_SINGLES = 0.35;
  private static final double KEPT_FOR_SPANS = 0.2;

  Tagger fit(List<LabelledPage> pages) {
    Chain byLines =
        chain(
            pages.stream().map(LabelledPage::byLines).toList(),
            fields.forms().listed(),
            KEPT_FOR_LISTS);
    List<Labelling> stacked =
        pages.stream().flatMap(page -> Stream.ofNullable(page.byStacks())).toList();
    Chain byStacks = stacked.isEmpty() ? null : chain(stacked, false, KEPT_FOR_SINGLES);
    LearntRules rules =
        new RuleLearning(fields, roles, pages, seed)
            .learn(byStacks == null ? Map.of() : rankers(byStacks, stacked));
    Map<String, String> digests = new TreeMap<>();
    pages.forEach(page -> digests.put(page.id(), page.digest()));
    return new Tagger(
        Tagger.RUNTIME,
        "",
        new Tagger.Manifest(
            fields.signatures(), byLines.tags(), digests, usual(pages), values(pages), seed),
        byLines.weights(),
        new Tagger.Additions(rules, byStacks));
  }

  private Map<String, Ranker> rankers(Chain chain, List<Labelling> pages) {
    Map<Integer, List<Ranker.Example>> examples = new TreeMap<>();
    for (Labelling page : pages) {
      Candidates candidates = new Candidates(chain, page.tokens(), features(page.tokens()));
      page.copies()
          .forEach(
              (slot, runs) ->
                  examples
                      .computeIfAbsent(slot, unused -> new ArrayList<>())
                      .add(candidates.example(slot, runs)));
    }
    Map<String, Ranker> rankers = new HashMap<>();
    examples.forEach(
        (slot, own) -> rankers.put(fields.name(slot), Ranker.fit(own, KEPT_FOR_SPANS, seed)));
    return rankers;
  }

  private Features features(Tokens tokens) {
    return fields.features(tokens, !roles.days().isEmpty());
  }

  private Chain chain(List<Labelling> pages, boolean withMisprints, double kept) {
    Map<Tag, Integer> labels = new LinkedHashMap<>(Map.of(Tag.NONE, 0));
    List<Corpus.Sequence> sequences = new ArrayList<>();
    UnaryOperator<Tag> common = withoutRare(pages);
    for (Labelling page : pages) {
      List<Integer> numbered = new ArrayList<>();
      for (Tag tag : page.tags()) {
        int label = labels.computeIfAbsent(common.apply(tag), unused -> labels.size());
        numbered.add(page.isUnknown(numbered.size()) ? Corpus.UNKNOWN : label);
      }
      sequences.add(new Corpus.Sequence(features(page.tokens()), numbered));
      if (withMisprints) {
        Misprints misprinted = Misprints.of(page, seed);
        sequences.add(
            new Corpus.Sequence(
                features(misprinted.tokens()),
                misprinted.kept().stream().map(numbered::get).toList()));
      }
    }
    return new Chain(
        List.copyOf(labels.keySet()),
        Fitting.fit(new Corpus(sequences, labels.size()), kept, seed));
  }

  /**
   * Time grows with the square of the number of tags, so the rare ones give way to plainer ones.
   */
  private static UnaryOperator<Tag> withoutRare(List<Labelling> pages) {
    Map<Tag, Integer> counts = new HashMap<>();
    pages.forEach(page -> page.tags().forEach(tag -> counts.merge(tag, 1, Integer::sum)));
    return tag -> {
      ToIntFunction<Tag.Role> count = role -> counts.getOrDefault(new Tag(role, tag.slot()), 0);
      int values = count.applyAsInt(Tag.Role.OPENS) + count.applyAsInt(Tag.Role.BEGINS);
      return switch (tag.role()) {
        case RESUMES, CONTINUES_RESUMED ->
            RARE * count.applyAsInt(Tag.Role.RESUMES) < values
                ? new Tag(Tag.Role.AFTER, tag.slot())
                : tag;
        case OPENS ->
            RARE * count.applyAsInt(Tag.Role.OPENS) < values
                ? new Tag(Tag.Role.BEGINS, tag.slot())
                : tag;
        default -> tag;
      };
    };
  }

  private List<String> usual(List<LabelledPage> pages) {
    return IntStream.range(0, fields.size())
        .filter(
            slot ->
                pages.stream()
                        .filter(
                            page -> page.values().anyMatch(sought -> sought.value().slot() == slot))
                        .count()
                    >= USUAL * pages.size())
        .mapToObj(fields::name)
        .toList();
  }

  private Map<String, Map<String, Integer>> values(List<LabelledPage> pages) {
    Map<String, Map<String, Integer>> values = new TreeMap<>();
    IntStream.range(0, fields.size())
        .filter(fields::mended)
        .forEach(slot -> values.put(fields.name(slot), new TreeMap<>()));
    pages.stream()
        .flatMap(LabelledPage::wanted)
        .map(LabelledPage.Sought::value)
        .filter(value -> fields.mended(value.slot()))
        .forEach(
            value ->
                requireNonNull(values.get(fields.name(value.slot())))
                    .merge(value.text(), 1, Integer::sum));
    return values;
  }
}
