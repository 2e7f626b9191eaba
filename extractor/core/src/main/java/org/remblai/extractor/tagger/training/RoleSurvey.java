package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.remblai.common.field.Field;
import org.remblai.common.schema.Shape;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.labelling.FieldRoles;
import org.remblai.extractor.tagger.labelling.TrueValue;
import org.remblai.extractor.tagger.rule.Origin;

/**
 * Finds what the truth shows of each field that has no rule: that it is a day, that it comes from a
 * heading or from the record above, or that it is a class. It guesses from the truth alone, aligns
 * the pages under that guess, and keeps what the alignment bears out.
 */
final class RoleSurvey {
  /** Less than this many cases may be chance. */
  private static final int TELLING = 3;

  private static final double NEARLY_ALL = 0.9;

  /** A field may be inherited when at least this share of its values repeat the one above. */
  private static final double REPEATED = 0.1;

  /** It is, when at least this share of those are not printed. */
  private static final double UNPRINTED = 0.4;

  /** A field of few values is a class when less than this share of them are printed. */
  private static final double COPIED = 0.7;

  private static final int MOST_CLASSES = 200;

  private final TaggedFields fields;
  private final FieldRoles roles;
  private final List<LabelledPage> pages;

  RoleSurvey(TaggedFields fields, List<TrainingPage> given) {
    this.fields = fields;
    FieldRoles guess = guess(given);
    List<LabelledPage> trial = LabelledPage.of(fields, guess, given);
    Map<Integer, List<LabelledPage.Sought>> values =
        trial.stream()
            .flatMap(LabelledPage::values)
            .collect(Collectors.groupingBy(sought -> sought.value().slot()));
    Map<Integer, Origin> origins = new TreeMap<>();
    values.forEach(
        (slot, own) ->
            (guess.origins().containsKey(slot) ? inheritance(own) : Optional.<Origin>empty())
                .or(
                    () ->
                        isClass(slot, own) && !guess.days().contains(slot)
                            ? Optional.of(Origin.CLASS)
                            : Optional.empty())
                .ifPresent(origin -> origins.put(slot, origin)));
    roles = new FieldRoles(origins, guess.days());
    pages = roles.equals(guess) ? trial : LabelledPage.of(fields, roles, given);
  }

  FieldRoles roles() {
    return roles;
  }

  /** Aligned under those roles. */
  List<LabelledPage> pages() {
    return pages;
  }

  private FieldRoles guess(List<TrainingPage> given) {
    Set<Integer> every = IntStream.range(0, fields.size()).boxed().collect(Collectors.toSet());
    List<TrueValue> all = new ArrayList<>();
    for (TrainingPage page : given) {
      all.addAll(TrueValue.once(fields, page.truth()));
      TrueValue.records(fields, page.truth(), every).forEach(all::addAll);
    }
    Map<Integer, Origin> origins = new TreeMap<>();
    Set<Integer> days = new TreeSet<>();
    all.stream()
        .collect(Collectors.groupingBy(TrueValue::slot))
        .forEach(
            (slot, values) -> {
              Field field = fields.field(slot);
              if (!field.rewrites()
                  && count(values, value -> value.day().isPresent())
                      >= NEARLY_ALL * values.size()) {
                days.add(slot);
              }
              if (fields.listed(slot)
                  && !field.repeated()
                  && field.inheritance() == null
                  && count(values, TrueValue::repeats)
                      >= Math.max(TELLING, REPEATED * values.size())) {
                origins.put(slot, Origin.HEADING);
              }
            });
    // Records are found by what they print themselves, so some field must be left to do that.
    if (IntStream.range(0, fields.size()).filter(fields::listed).allMatch(origins::containsKey)) {
      origins.clear();
    }
    return new FieldRoles(origins, days);
  }

  /** An inherited value is printed where it changes, and often not where it repeats. */
  private static Optional<Origin> inheritance(List<LabelledPage.Sought> values) {
    long repeats = count(values, sought -> sought.value().repeats());
    long unprinted = count(values, sought -> sought.value().repeats() && !sought.isPlaced());
    long changes =
        count(
            values,
            sought -> !sought.value().repeats() && sought.labelling().isWanted(sought.value()));
    long printed = count(values, sought -> !sought.value().repeats() && sought.isPlaced());
    if (unprinted < Math.max(TELLING, UNPRINTED * repeats)
        || printed < Math.max(1, COPIED * changes)) {
      return Optional.empty();
    }
    // Each unprinted repeat speaks for the place where its value was last printed.
    Map<JsonNode, Boolean> asHeading = new HashMap<>();
    int votes = 0;
    for (LabelledPage.Sought sought : values) {
      if (sought.isPlaced()) {
        asHeading.put(sought.value().value(), sought.labelling().isHeading(sought.value()));
      } else if (asHeading.containsKey(sought.value().value())) {
        votes += asHeading.get(sought.value().value()) ? 1 : -1;
      }
    }
    return Optional.of(votes > 0 ? Origin.HEADING : Origin.ABOVE);
  }

  /** A class has few values, and one of them for its record or item. A quantity is never one. */
  private boolean isClass(int slot, List<LabelledPage.Sought> values) {
    Field field = fields.field(slot);
    long classes = values.stream().map(sought -> sought.value().value()).distinct().count();
    boolean listsChoices = !field.type().choices().isEmpty();
    return field.inheritance() == null
        && fields.isOnePerItem(slot)
        && classes <= MOST_CLASSES
        && (listsChoices
            || (field.type().kind() == Shape.Kind.STRING && values.size() >= TELLING * classes))
        && count(values, sought -> sought.labelling().isFaithful(sought.value()))
            < (listsChoices ? NEARLY_ALL : COPIED) * values.size();
  }

  private static <T> long count(List<T> values, Predicate<T> test) {
    return values.stream().filter(test).count();
  }
}
