package org.remblai.aligner.statement;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.finding.PageScore;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fault;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.Owner;
import org.remblai.common.measure.PageMetrics;

/** Scores documents with the {@code inclusion} comparator, and blames every miss. */
public final class StatementScorer {
  private final FieldPath records;
  private final FieldPath field;
  private final Normalising normalising;
  private final Inclusion inclusion;
  private final Verbs verbs;

  /** {@code field} leads from a record to its text. */
  public StatementScorer(
      FieldPath records,
      FieldPath field,
      Normalising normalising,
      Inclusion inclusion,
      Verbs verbs) {
    this.records = records;
    this.field = field;
    this.normalising = normalising;
    this.inclusion = inclusion;
    this.verbs = verbs;
  }

  /**
   * Scores one document, with its details.
   *
   * @param swept the texts that the sweep finds in it; none when it is not at hand
   */
  public PageScore score(
      JsonNode truthDocument, @Nullable JsonNode prediction, List<String> swept) {
    JsonNode predicted = Objects.requireNonNullElse(prediction, MissingNode.getInstance());
    List<Statement> all = read(records.in(truthDocument));
    List<Statement> truth = all.stream().filter(inclusion::counts).toList();
    List<Statement> candidates = read(records.in(predicted));
    Overlaps overlaps = new Overlaps(inclusion, truth, candidates);
    List<PageDetails.Link> links = new ArrayList<>();
    List<Statement> missed = new ArrayList<>();
    int exact = 0;
    for (Statement statement : truth) {
      List<Statement> finders = overlaps.finding(statement);
      finders.forEach(
          finder -> links.add(new PageDetails.Link(statement.index(), finder.index(), 1, true)));
      exact += Statement.texts(finders).contains(statement.text()) ? 1 : 0;
      if (finders.isEmpty()) {
        missed.add(statement);
      }
    }
    Set<Integer> useful =
        links.stream().map(PageDetails.Link::prediction).collect(Collectors.toSet());
    Map<String, Fraction> metrics = new LinkedHashMap<>();
    metrics.put(
        Metric.RECALL_INCLUSION.key(), new Fraction(truth.size() - missed.size(), truth.size()));
    metrics.put(Metric.RECALL_EXACT.key(), new Fraction(exact, truth.size()));
    metrics.put(Metric.PRECISION.key(), new Fraction(useful.size(), candidates.size()));
    metrics.put(Metric.TRUTH_COUNTED.key(), new Fraction(truth.size(), all.size()));

    Misses misses =
        new Misses(
            inclusion,
            verbs,
            overlaps,
            candidates,
            List.of(
                setAside(
                    Kind.REJECTED,
                    missed,
                    predicted.path(SentenceList.REJECTED.key()),
                    "the sweep found it, and the model rejected it"),
                setAside(
                    Kind.UNANSWERED,
                    missed,
                    predicted.path(SentenceList.UNANSWERED.key()),
                    "the sweep found it, and the model gave no answer")),
            prediction == null
                ? setAside(
                    Kind.UNANSWERED,
                    missed,
                    Json.tree(swept),
                    "the sweep finds it, and the document has no prediction")
                : setAside(
                    Kind.REJECTED,
                    missed,
                    Json.tree(swept),
                    "the sweep finds it, and the prediction leaves it out"));
    List<Finding> findings = new ArrayList<>(missed.stream().map(misses::blame).toList());
    List<Fault> blame = Finding.faults(findings, alike -> new Fraction(alike.size(), 0));
    findings.addAll(spurious(candidates, useful, findings));
    Map<String, Measure> measures = new LinkedHashMap<>();
    metrics.forEach((key, fraction) -> measures.put(key, Measure.of(fraction)));
    return new PageScore(
        new PageMetrics(metrics, Map.of(), blame), new PageDetails(measures, links, findings));
  }

  private List<Statement> read(JsonNode list) {
    return Statement.read(list, field, normalising);
  }

  private Misses.SetAside setAside(Kind kind, List<Statement> missed, JsonNode list, String note) {
    return new Misses.SetAside(kind, new Overlaps(inclusion, missed, read(list)), note);
  }

  /** The candidates that find no statement and explain no miss. They cost no recall. */
  private static List<Finding> spurious(
      List<Statement> candidates, Set<Integer> useful, List<Finding> misses) {
    Set<Integer> cited = new HashSet<>(useful);
    misses.forEach(miss -> cited.addAll(miss.prediction()));
    return candidates.stream()
        .filter(candidate -> !cited.contains(candidate.index()))
        .map(
            candidate ->
                new Finding(
                    Kind.SPURIOUS,
                    Owner.UNKNOWN,
                    List.of(),
                    List.of(candidate.index()),
                    null,
                    new Evidence(null, Json.tree(candidate.text()), null)))
        .toList();
  }
}
