package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Spread;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.Tagger;
import org.remblai.extractor.tagger.labelling.FieldRoles;
import org.remblai.extractor.tagger.labelling.Labelling;
import org.remblai.extractor.tagger.labelling.TrueValue;
import org.remblai.extractor.tagger.rule.Origin;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * A page whose truth is aligned with its OCR.
 *
 * @param byLines the fields that repeat, in the order of its lines
 * @param byStacks the fields that it holds once, if any, read by stacks of cells
 */
record LabelledPage(
    TrainingPage source, String digest, Labelling byLines, @Nullable Labelling byStacks) {

  /** All the pages that are not blank, in an order that depends on nothing but their text. */
  static List<LabelledPage> of(TaggedFields fields, FieldRoles roles, List<TrainingPage> pages) {
    List<TrainingPage> printed =
        pages.stream().filter(page -> !page.page().text().isBlank()).toList();
    List<Tokens> tokens =
        printed.parallelStream()
            .map(
                page ->
                    fields.tokens(
                        new Spread(page.page(), page.next()),
                        roles.origins().containsValue(Origin.HEADING)))
            .toList();
    boolean stacked = IntStream.range(0, fields.size()).anyMatch(fields::isSingle);
    return IntStream.range(0, printed.size())
        .parallel()
        .mapToObj(
            i -> {
              JsonNode truth = printed.get(i).truth();
              return new LabelledPage(
                  printed.get(i),
                  Tagger.digest(printed.get(i).page()),
                  new Labelling(
                      fields, roles, tokens.get(i), truth, slot -> !fields.isSingle(slot)),
                  stacked
                      ? new Labelling(
                          fields, roles, tokens.get(i).byStacks(), truth, fields::isSingle)
                      : null);
            })
        .sorted(Comparator.comparing(LabelledPage::digest).thenComparing(LabelledPage::id))
        .toList();
  }

  String id() {
    return source.page().id();
  }

  /** A value of the truth, with the labelling that looked for it. */
  record Sought(TrueValue value, Labelling labelling) {
    boolean isPlaced() {
      return labelling.isPlaced(value);
    }
  }

  /** Every value of its truth. */
  Stream<Sought> values() {
    return labellings()
        .flatMap(
            labelling -> labelling.values().stream().map(value -> new Sought(value, labelling)));
  }

  /** Those that should be printed. */
  Stream<Sought> wanted() {
    return labellings()
        .flatMap(
            labelling -> labelling.wanted().stream().map(value -> new Sought(value, labelling)));
  }

  /** The share of the truth's characters that are printed almost as it spells them. */
  double resemblance() {
    double whole = wanted().mapToInt(sought -> sought.value().text().length()).sum();
    return whole == 0
        ? 1
        : wanted()
                .filter(sought -> sought.labelling().isFaithful(sought.value()))
                .mapToInt(sought -> sought.value().text().length())
                .sum()
            / whole;
  }

  private Stream<Labelling> labellings() {
    return byStacks == null ? Stream.of(byLines) : Stream.of(byStacks, byLines);
  }
}
