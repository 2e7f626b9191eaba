package org.remblai.assessment.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells a text's language by its commonest words. */
final class Languages {
  private static final List<String> LISTED = List.of("English", "French");

  private static final Map<String, Set<String>> WORDS = read();
  private static final Pattern WORD = Pattern.compile("\\p{L}+");

  /** A long text is judged by this many stretches of this many characters, evenly spread. */
  private static final int STRETCHES = 8;

  private static final int STRETCH = 1000;

  /**
   * What a text seems to be written in.
   *
   * @param name as a sentence would name it; null when nothing tells
   */
  record Guess(@Nullable String name) {
    /** Whether it is known to be one that has no shipped verb list. */
    boolean unlisted() {
      return name != null && !LISTED.contains(name);
    }
  }

  private Languages() {}

  static Guess guess(String text) {
    String sample = sample(text).toLowerCase(Locale.ROOT);
    long letters = sample.codePoints().filter(Character::isLetter).count();
    long latin = sample.codePoints().filter(c -> Character.isLetter(c) && c < 0x250).count();
    if (2 * latin < letters) {
      return new Guess("a language that is not written in Latin letters");
    }
    List<String> words = WORD.matcher(sample).results().map(MatchResult::group).toList();
    Map<String, Long> counts = new LinkedHashMap<>();
    WORDS.forEach(
        (language, own) -> counts.put(language, words.stream().filter(own::contains).count()));
    String best = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    long most = counts.getOrDefault(best, 0L);
    if (words.stream().filter(WORDS.getOrDefault(best, Set.of())::contains).distinct().count() < 2
        || 20 * most < words.size()) {
      return new Guess(null);
    }
    return new Guess(best);
  }

  /** Whether it is an article, a pronoun or the like, in English or French, in lower case. */
  static boolean isFunctionWord(String word) {
    return LISTED.stream()
        .anyMatch(language -> WORDS.getOrDefault(language, Set.of()).contains(word));
  }

  private static String sample(String text) {
    int step = text.length() / STRETCHES;
    return step <= STRETCH
        ? text
        : IntStream.range(0, STRETCHES)
            .mapToObj(i -> text.substring(i * step, i * step + STRETCH))
            .collect(Collectors.joining(" "));
  }

  private static Map<String, Set<String>> read() {
    try (InputStream file = Languages.class.getResourceAsStream("function-words.txt")) {
      Map<String, Set<String>> words = new LinkedHashMap<>();
      new String(requireNonNull(file).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(": ", 2))
          .forEach(line -> words.put(line[0], Set.copyOf(List.of(line[1].split(" ", -1)))));
      return words;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
