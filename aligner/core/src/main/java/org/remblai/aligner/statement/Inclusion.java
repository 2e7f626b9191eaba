package org.remblai.aligner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Nfc;
import org.remblai.common.task.Settings;

/**
 * The tolerances of the {@code inclusion} comparator.
 *
 * @param headerWords the most words that a candidate may have before the statement
 * @param coverage the least share of a statement that a candidate inside it must cover
 * @param classes those of the truth that count; all when empty
 */
public record Inclusion(int headerWords, double coverage, List<String> classes) {
  public static final Inclusion DEFAULT = new Inclusion(8, 0.5, List.of());

  /** Lets 7 characters of 100 reach a coverage of 0.07, whichever way it was rounded. */
  private static final double ROUNDING = 1e-12;

  /** Reads them from the rule of a field. */
  public static Inclusion read(Settings rule) {
    Settings classes = rule.get("classes");
    return new Inclusion(
        rule.get("header-words").whole(0, 1000, DEFAULT.headerWords),
        rule.get("coverage").number(0, 1, DEFAULT.coverage),
        (classes.json().isTextual() ? List.of(classes) : classes.items())
            .stream().map(name -> Nfc.of(name.text())).distinct().sorted().toList());
  }

  boolean counts(Statement truth) {
    return classes.isEmpty() || classes.contains(Nfc.of(truth.source().path("class").asText()));
  }

  boolean covers(int characters, int statement) {
    return (double) characters / statement >= coverage - ROUNDING;
  }

  /** Why the words before a statement are not tolerated as its heading; null when they are. */
  @Nullable String refusal(String before) {
    String heading = before.strip();
    int words = heading.isEmpty() ? 0 : heading.split("\\s+", -1).length;
    if (heading.chars().anyMatch(c -> ".!?…。".indexOf(c) >= 0)) {
      return "has a sentence-ending mark";
    }
    return words > headerWords ? "has %d words, over %d".formatted(words, headerWords) : null;
  }
}
