package org.remblai.aligner.set;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.document.Answers;
import org.remblai.common.document.FieldPath;
import org.remblai.common.document.Nfc;
import org.remblai.common.document.PageMeta;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.text.Spelling;

/**
 * Sums figures for each value of a key: {@code folder}, a key of the pages' {@code meta}, or a
 * field of the truth. A field of listed records slices each page's records. Threads may share it.
 */
public final class Slicer {
  public static final String FOLDER = "folder";

  private static final String META = "meta.";
  private static final int MOST_SLICES = 1000;
  private static final int KEYS_SUGGESTED = 50;

  /** Stands for no value, as a blank value does. */
  private static final String NONE = "";

  private static final class Part {
    final Totals totals = new Totals();
    long pages;
  }

  private final String key;
  private final FieldPath field;
  private final Instrument instrument;
  private final Scorer scorer;
  private final Map<String, Part> parts = new TreeMap<>();
  private final Set<String> otherKeys = new TreeSet<>(Set.of(FOLDER));

  public Slicer(String key, Instrument instrument) {
    this.key = Nfc.of(key);
    this.instrument = instrument;
    field = FieldPath.parse(key);
    scorer = new Scorer(instrument);
    instrument.comparedPaths().stream()
        .limit(KEYS_SUGGESTED)
        .forEach(path -> otherKeys.add(path.toString()));
  }

  /**
   * Adds a page that has truth.
   *
   * @param meta see {@link PageMeta#merged}
   * @param metrics those of the whole page
   */
  public void add(
      String id,
      JsonNode meta,
      JsonNode truth,
      @Nullable JsonNode prediction,
      PageMetrics metrics) {
    String value = ofPage(id, meta);
    if (value == null) {
      JsonNode answered = scorer.answered(truth, prediction);
      FieldPath inRecord =
          field.startsWith(instrument.records()) ? field.after(instrument.records()) : field;
      if (slicesRecords(answered, prediction, inRecord)) {
        scorer
            .scoreInParts(answered, prediction, record -> words(inRecord.in(record)))
            .forEach(this::add);
        return;
      }
      value = words(field.in(Answers.first(truth)));
    }
    add(value, metrics);
  }

  /** Adds a page that has no truth, so that a slice of such pages alone shows as not measured. */
  public void addWithoutTruth(String id, JsonNode meta) {
    String value = ofPage(id, meta);
    if (value != null) {
      part(value);
    }
  }

  /** Whether the key is found without a page's records. */
  public boolean needsNoRecords(JsonNode meta) {
    return key.equals(FOLDER)
        || meta.has(key)
        || (key.startsWith(META) && meta.has(key.substring(META.length())));
  }

  /** Refuses a key that no page had. */
  public synchronized Slices slices() {
    if (Set.of(NONE).containsAll(parts.keySet())) {
      throw new BadInputException(
          "no page has a value for \"%s\" to slice by; %s"
              .formatted(key, Spelling.suggest(key, otherKeys)));
    }
    return new Slices(
        key,
        parts.entrySet().stream()
            .map(
                part -> {
                  Figures figures = part.getValue().totals.figures();
                  return new Slice(
                      part.getKey().equals(NONE) ? null : part.getKey(),
                      part.getValue().pages,
                      figures.metrics(),
                      figures.fields());
                })
            .sorted(
                Comparator.comparing(
                    Slice::headline, Comparator.nullsLast(Comparator.naturalOrder())))
            .toList());
  }

  /** Null if the key is neither the folder nor in the meta. */
  private @Nullable String ofPage(String id, JsonNode meta) {
    JsonNode value =
        meta.has(key)
            ? meta.get(key)
            : key.startsWith(META) ? meta.get(key.substring(META.length())) : null;
    if (value != null) {
      return words(value);
    }
    synchronized (this) {
      meta.propertyStream()
          .takeWhile(unused -> otherKeys.size() < 2 * KEYS_SUGGESTED)
          .forEach(member -> otherKeys.add(META + member.getKey()));
    }
    return key.equals(FOLDER)
        ? (id.contains("/") ? StringUtils.substringBeforeLast(id, "/") : ".")
        : null;
  }

  private boolean slicesRecords(JsonNode truth, @Nullable JsonNode prediction, FieldPath inRecord) {
    return !instrument.comparesStatements()
        && (field.startsWith(instrument.records()) || field.in(truth).isMissingNode())
        && Stream.of(truth, prediction)
            .filter(Objects::nonNull)
            .map(instrument.records()::in)
            .anyMatch(records -> records.isArray() && !words(inRecord.in(records)).isEmpty());
  }

  private synchronized void add(String value, PageMetrics metrics) {
    Part part = part(value);
    part.totals.add(metrics);
    part.pages++;
  }

  private synchronized Part part(String value) {
    if (parts.size() >= MOST_SLICES && !parts.containsKey(value)) {
      throw new BadInputException(
          "\"%s\" has more than %d values; slice by a key that many pages share"
              .formatted(key, MOST_SLICES));
    }
    return parts.computeIfAbsent(value, unused -> new Part());
  }

  private static String words(JsonNode value) {
    List<String> words = new ArrayList<>();
    Scalars.forEach(value, scalar -> words.add(Normalising.DEFAULT.apply(scalar)));
    words.removeIf(String::isEmpty);
    return String.join(", ", words);
  }
}
