package org.remblai.extractor.tagger.rule;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.remblai.aligner.distance.Levenshtein;

/**
 * The values that a field had in the truth, and how far a reading may be from one to become it.
 *
 * @param values how often the truth gave each
 * @param misreadings the true value of what the OCR had in its place
 * @param lettersAnEdit a reading may take one edit for every so many letters
 */
public record KnownValues(
    Map<String, Integer> values, Map<String, String> misreadings, int lettersAnEdit) {
  /** That of a field which the task asks to mend. */
  public static final int STRICT = 12;

  private static final List<Integer> TOLERANCES = List.of(STRICT, 6, 4, 3);
  private static final int FOLDS = 5;

  /** Mending must help this many values, and this share of them all, for harm that it may do. */
  private static final int FEWEST_HELPED = 3;

  private static final double LEAST_SHARE_HELPED = 0.03;
  private static final int HARM = 3;

  /** A true value of a page, as the OCR has it. */
  public record Reading(int page, String printed, String truth) {}

  public KnownValues {
    values = Map.copyOf(values);
    misreadings = Map.copyOf(misreadings);
    if (lettersAnEdit < 1) {
      throw new IllegalArgumentException("an edit takes at least one letter");
    }
  }

  /** With the tolerance that does most good to pages left out; empty if none does enough. */
  public static Optional<KnownValues> learn(List<Reading> readings) {
    double most = Math.max(FEWEST_HELPED, LEAST_SHARE_HELPED * readings.size()) - 0.5;
    KnownValues best = null;
    for (int tolerance : TOLERANCES) {
      int gain = IntStream.range(0, FOLDS).map(fold -> gain(readings, fold, tolerance)).sum();
      if (gain > most) {
        most = gain;
        best = of(readings, tolerance);
      }
    }
    return Optional.ofNullable(best);
  }

  private static int gain(List<Reading> readings, int fold, int tolerance) {
    Map<Boolean, List<Reading>> leftOut =
        readings.stream()
            .collect(Collectors.partitioningBy(reading -> reading.page() % FOLDS == fold));
    Lexicon lexicon = new Lexicon(of(requireNonNull(leftOut.get(false)), tolerance));
    int gain = 0;
    for (Reading reading : requireNonNull(leftOut.get(true))) {
      String mended = lexicon.mend(reading.printed());
      if (!mended.equals(reading.printed())) {
        gain +=
            mended.equals(reading.truth())
                ? 1
                : distance(mended, reading.truth()) > distance(reading.printed(), reading.truth())
                    ? -HARM
                    : 0;
      }
    }
    return gain;
  }

  private static KnownValues of(List<Reading> readings, int tolerance) {
    Map<String, Integer> values = new HashMap<>();
    Map<String, String> misreadings = new HashMap<>();
    readings.forEach(reading -> values.merge(reading.truth(), 1, Integer::sum));
    readings.stream()
        .filter(
            reading ->
                !values.containsKey(reading.printed())
                    && Lexicon.haveSameDigits(reading.printed(), reading.truth()))
        .forEach(reading -> misreadings.putIfAbsent(reading.printed(), reading.truth()));
    return new KnownValues(values, misreadings, tolerance);
  }

  private static int distance(String one, String other) {
    return Levenshtein.distance(one.chars().toArray(), other.chars().toArray());
  }
}
