package org.remblai.aligner.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.distance.Levenshtein;
import org.remblai.common.json.Json;

class ListMatcherTest {
  @Test
  void oneToOneGivesUpABestPairForTheBestTotal() {
    List<ListMatcher.ItemMatch> choices =
        match(List.of("abcd", "abxy"), List.of("abcy", "zbcd", "qqqq"), false);
    assertThat(choices)
        .containsExactly(
            new ListMatcher.ItemMatch(
                new ListMatcher.Partner(1, 0.75), new ListMatcher.Partner(0, 0.75)),
            new ListMatcher.ItemMatch(
                new ListMatcher.Partner(0, 0.75), new ListMatcher.Partner(1, 0.25)));
  }

  @Test
  void termsThatDifferByAnAccentEachFindTheirOwn() {
    for (boolean manyToOne : List.of(false, true)) {
      assertThat(match(List.of("pêcheur", "pécheur"), List.of("pécheur", "pêcheur"), manyToOne))
          .extracting(choice -> choice.partner().index())
          .containsExactly(1, 0);
    }
  }

  @Test
  void theTotalIsThatOfAnExhaustiveSearchAmongPairsThatReachTheThreshold() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      List<String> first = words(random, 1 + random.nextInt(5));
      List<String> second = words(random, 1 + random.nextInt(5));
      List<ListMatcher.Partner> partners =
          match(first, second, false).stream()
              .map(ListMatcher.ItemMatch::partner)
              .filter(Objects::nonNull)
              .toList();
      assertThat(partners).extracting(ListMatcher.Partner::index).doesNotHaveDuplicates();
      assertThat(partners).allMatch(partner -> partner.quality() >= 0.5);
      assertThat(partners.stream().mapToDouble(ListMatcher.Partner::quality).sum())
          .isCloseTo(best(first, second, 0), within(1e-9));
    }
  }

  @Test
  void listsTooLongForATableReachTheSameTotalWhicheverComesFirst() {
    Random random = new Random(3);
    List<String> first =
        Stream.generate(() -> Long.toString(random.nextInt(1 << 30), 20)).limit(1100).toList();
    List<String> second = IntStream.range(0, 1000).mapToObj(i -> first.get(i) + "z").toList();
    List<ListMatcher.ItemMatch> forth = match(first, second, false);
    List<ListMatcher.ItemMatch> back = match(second, first, false);
    for (int i = 0; i < second.size(); i++) {
      assertThat(forth.get(i).partner().index()).isEqualTo(i);
      assertThat(back.get(i).partner().index()).isEqualTo(i);
    }
    assertThat(forth.subList(1000, 1100)).allMatch(choice -> choice.partner() == null);
  }

  private static double best(List<String> first, List<String> second, int taken) {
    if (first.isEmpty()) {
      return 0;
    }
    List<String> rest = first.subList(1, first.size());
    double best = best(rest, second, taken);
    for (int i = 0; i < second.size(); i++) {
      double quality =
          1
              - Levenshtein.distance(
                      first.get(0).codePoints().toArray(), second.get(i).codePoints().toArray())
                  / 4.0;
      if ((taken >> i & 1) == 0 && quality >= 0.5) {
        best = Math.max(best, quality + best(rest, second, taken | 1 << i));
      }
    }
    return best;
  }

  private static List<String> words(Random random, int count) {
    return Stream.generate(() -> Integer.toString(27 + random.nextInt(54), 3))
        .limit(count)
        .toList();
  }

  private static List<ListMatcher.ItemMatch> match(
      List<String> first, List<String> second, boolean manyToOne) {
    return ListMatcher.ofTerms(null, 0.5)
        .match(
            first.stream().map(Json::tree).toList(),
            second.stream().map(Json::tree).toList(),
            manyToOne);
  }
}
