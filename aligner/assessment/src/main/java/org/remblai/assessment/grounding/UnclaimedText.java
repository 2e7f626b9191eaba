package org.remblai.assessment.grounding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.remblai.common.measure.Fraction;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Printed;

/**
 * What is left on a page once every value has claimed its place. A page prints numbers that nobody
 * wants, such as years; one is a likely omission when it is introduced like those that were taken.
 */
final class UnclaimedText {
  private static final Pattern CENTS = Pattern.compile("[.,]\\d\\d\\D*$");

  private final List<Omission> omissions = new ArrayList<>();
  private final Fraction entries;
  private final Fraction numbers;

  UnclaimedText(PageTextIndex index, ValueFinder finder) {
    List<Range> cut = index.entries;
    List<Range> missed = cut.stream().filter(entry -> !finder.isClaimed(entry)).toList();
    missed.forEach(entry -> omissions.add(Omission.of("entry", index.spread, entry)));
    entries = new Fraction(cut.size() - missed.size(), cut.size());

    List<Range> overlooked = new ArrayList<>();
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
            .forEach(overlooked::add);
      }
    }
    List<Range> amounts = overlooked.isEmpty() ? List.of() : unclaimedAmounts(index, finder);
    overlooked.stream()
        .map(place -> amounts.stream().filter(place::overlaps).findFirst().orElse(place))
        .distinct()
        .forEach(place -> omissions.add(Omission.of("number", index.spread, place)));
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

  /** An amount with cents is listed whole, and not as each of its runs of digits. */
  private static List<Range> unclaimedAmounts(PageTextIndex index, ValueFinder finder) {
    return Amount.findAll(index.extent.of(index.spread.withGaps())).stream()
        .map(Printed::range)
        .filter(range -> CENTS.matcher(range.of(index.text)).find() && !finder.isClaimed(range))
        .toList();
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
