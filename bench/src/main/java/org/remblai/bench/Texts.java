package org.remblai.bench;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded texts of the length of a name with its address. */
final class Texts {
  private Texts() {}

  static List<String> random(int count, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> random.ints(25 + random.nextInt(21), 'a', 'z' + 1).toArray())
        .map(letters -> new String(letters, 0, letters.length))
        .limit(count)
        .toList();
  }
}
