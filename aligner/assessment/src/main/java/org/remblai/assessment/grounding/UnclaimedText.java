package org.remblai.assessment.grounding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.measure.Fraction;
import org.remblai.common.passage.Range;

/**
 * What is left on a page once every value has claimed its place. A page prints numbers that nobody
 * wants, such as years; one is a likely omission when it is introduced like those that were taken.
 */
final class UnclaimedText {
  private final List<Omission> omissions = new ArrayList<>();
  private final Fraction entries;
  private final Fraction numbers;

  UnclaimedText(PageTextIndex index, ValueFinder finder) {
    List<Range> cut = index.entries;
    List<Range> missed = cut.stream().filter(entry -> !finder.isClaimed(entry)).toList();
    missed.forEach(entry -> omissions.add(Omission.of("entry", index.spread, entry)));
    entries = new Fraction(cut.size() - missed.size(), cut.size());

    int claimed = 0;
    int likely = 0;
    for (List<Range> alike : byIntroduction(index, finder)) {
      List<Range> left = alike.stream().filter(place -> !finder.isClaimed(place)).toList();
      int taken = alike.size() - left.size();
      if (4 * taken >= alike.size()) {
        claimed += taken;
        likely += alike.size();
        left.stream()
            .filter(place -> missed.stream().noneMatch(place::overlaps))
            .forEach(place -> omissions.add(Omission.of("number", index.spread, place)));
      }
    }
    numbers = new Fraction(claimed, likely);
    omissions.sort(
        Comparator.comparing((Omission omission) -> omission.page() != null)
            .thenComparingInt(Omission::start));
  }

  List<Omission> omissions() {
    return omissions;
  }

  Fraction entries() {
    return entries;
  }

  Fraction numbers() {
    return numbers;
  }

  /** A number that its entry prints twice need be taken only once. */
  private static Collection<List<Range>> byIntroduction(PageTextIndex index, ValueFinder finder) {
    Map<String, List<Range>> groups = new HashMap<>();
    for (Numeral numeral : index.numerals()) {
      Numeral.Place chosen = numeral.places().get(0);
      for (Numeral.Place place : numeral.places()) {
        if (finder.isClaimed(place.range())) {
          chosen = place;
          break;
        }
      }
      groups
          .computeIfAbsent(chosen.introduction(), unused -> new ArrayList<>())
          .add(chosen.range());
    }
    return groups.values();
  }
}
