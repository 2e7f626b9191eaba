package org.remblai.aligner.finding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.aligner.finding.Finding.Owner;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.Entry;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.Rubric;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

/** Lists each difference of an alignment once, in the order of the truth. */
public final class Findings {
  private Findings() {}

  public static List<Finding> of(Rubric rubric, Alignment scored) {
    Counterparts counterparts = Counterparts.of(rubric, scored);
    Alignment seen = counterparts.alignment();
    List<Finding> findings = new ArrayList<>();
    ValueDifferences values = new ValueDifferences();
    for (Pair pair : seen.pairs()) {
      ofWholePair(pair, counterparts, pair, null).ifPresent(findings::add);
      values.compare(rubric, pair, pair);
    }
    findings.addAll(values.findings());

    Map<Entry, String> notes = weakPairs(rubric, scored, seen);
    for (Entry truth : seen.unpairedTruth()) {
      Evidence evidence = new Evidence(truth.source(), null, notes.get(truth));
      findings.add(
          new Finding(Kind.OMITTED, Owner.UNKNOWN, indexes(truth), List.of(), null, evidence));
    }
    Map<Long, Integer> paired = new HashMap<>();
    seen.pairs()
        .forEach(pair -> paired.put(pair.prediction().fingerprint(), pair.prediction().index()));
    for (Entry prediction : seen.unpairedPrediction()) {
      Integer original = paired.get(prediction.fingerprint());
      String note = original == null ? notes.get(prediction) : "repeats prediction " + original;
      Owner owner = original == null ? Owner.UNKNOWN : Owner.SYSTEM;
      Evidence evidence = new Evidence(null, prediction.source(), note);
      findings.add(
          new Finding(Kind.SPURIOUS, owner, List.of(), indexes(prediction), null, evidence));
    }
    findings.sort(
        Comparator.comparingInt((Finding f) -> first(f.truth()))
            .thenComparingInt(f -> first(f.prediction())));
    return findings;
  }

  /** A merge, a split or a move, of top records or of those in the nested list {@code field}. */
  static Optional<Finding> ofWholePair(
      Pair pair, Counterparts counterparts, Pair top, @Nullable String field) {
    if (!pair.isGroup() && !counterparts.moved().contains(pair.truth())) {
      return Optional.empty();
    }
    Kind kind = !pair.isGroup() ? Kind.MOVED : pair.truth().size() > 1 ? Kind.MERGED : Kind.SPLIT;
    String note = pair.isGroup() ? "together they have quality " + rounded(pair.quality()) : null;
    Evidence evidence =
        new Evidence(
            written(pair.truth(), FieldPath.ROOT),
            written(pair.prediction(), FieldPath.ROOT),
            note);
    return Optional.of(
        new Finding(
            kind, Owner.UNKNOWN, indexes(top.truth()), indexes(top.prediction()), field, evidence));
  }

  /** What a record holds at a path, as it was written; for several records, a list of that. */
  static JsonNode written(Entry entry, FieldPath path) {
    List<JsonNode> values =
        entry.records().stream()
            .sorted(Comparator.comparingInt(Entry::index))
            .map(part -> path.in(part.source()))
            .toList();
    return values.size() == 1 ? values.get(0) : Json.MAPPER.createArrayNode().addAll(values);
  }

  static List<Integer> indexes(Entry entry) {
    return entry.records().stream().map(Entry::index).sorted().toList();
  }

  /** For the records of each pair that missed the threshold, a note that says by how much. */
  private static Map<Entry, String> weakPairs(Rubric rubric, Alignment scored, Alignment seen) {
    Set<Entry> lost = new HashSet<>(seen.unpairedTruth());
    Set<Entry> invented = new HashSet<>(seen.unpairedPrediction());
    Map<Entry, String> notes = new HashMap<>();
    for (Pair pair : scored.pairs()) {
      if (pair.quality() > 0
          && lost.contains(pair.truth())
          && invented.contains(pair.prediction())) {
        String weak =
            "quality %s, under %s, with ".formatted(rounded(pair.quality()), rubric.threshold());
        notes.put(pair.truth(), weak + "prediction " + pair.prediction().index());
        notes.put(pair.prediction(), weak + "truth " + pair.truth().index());
      }
    }
    return notes;
  }

  private static String rounded(double quality) {
    return String.format(Locale.ROOT, "%.3f", quality);
  }

  private static int first(List<Integer> indexes) {
    return indexes.isEmpty() ? Integer.MAX_VALUE : indexes.get(0);
  }
}
