package org.remblai.ingest.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawTest {
  private static final List<String> PAGES =
      IntStream.range(0, 20).mapToObj(page -> "vol/" + page).toList();

  @Test
  void theOrderOfThePagesMakesNoDifference() {
    List<String> shuffled = new ArrayList<>(PAGES);
    Collections.shuffle(shuffled, new Random(3));

    assertThat(draw(7, 5, shuffled))
        .hasSize(5)
        .isEqualTo(draw(7, 5, PAGES))
        .isNotEqualTo(draw(8, 5, PAGES));
  }

  @Test
  void extendingADrawGivesTheLargerDraw() {
    List<String> first = draw(7, 5, PAGES);
    List<String> more = draw(7, 3, PAGES.stream().filter(page -> !first.contains(page)).toList());

    assertThat(Stream.concat(first.stream(), more.stream()))
        .containsExactlyElementsOf(draw(7, 8, PAGES));
  }

  @Test
  void everyPageHasTheSameChance() {
    Map<String, Long> wins =
        LongStream.range(0, 2000)
            .mapToObj(seed -> draw(seed, 5, PAGES))
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(page -> page, Collectors.counting()));

    // 500 are expected, with a standard deviation of 19.
    assertThat(wins)
        .hasSize(20)
        .allSatisfy((page, count) -> assertThat(count).isBetween(430L, 570L));
  }

  private static List<String> draw(long seed, int size, List<String> pages) {
    Draw draw = new Draw(seed, size);
    pages.forEach(draw);
    return draw.pages();
  }
}
