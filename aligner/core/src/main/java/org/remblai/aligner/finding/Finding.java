package org.remblai.aligner.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fault;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Owner;
import org.remblai.common.task.Settings;

/**
 * One difference between truth and prediction.
 *
 * @param truth the records that it concerns, numbered from 0; for a nested value, the top record
 * @param field null when it concerns whole records
 */
public record Finding(
    Kind kind,
    Owner owner,
    List<Integer> truth,
    List<Integer> prediction,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String field,
    Evidence evidence) {

  /** Counts findings by owner and kind; {@code gain} weighs those that are alike. */
  public static List<Fault> faults(List<Finding> findings, Function<List<Finding>, Fraction> gain) {
    Map<Map.Entry<Owner, Kind>, List<Finding>> groups = new LinkedHashMap<>();
    findings.forEach(
        finding ->
            groups
                .computeIfAbsent(Map.entry(finding.owner, finding.kind), key -> new ArrayList<>())
                .add(finding));
    return groups.values().stream()
        .map(
            alike ->
                new Fault(
                    alike.get(0).owner,
                    alike.get(0).kind.toString(),
                    alike.size(),
                    gain.apply(alike)))
        .toList();
  }

  /** The same difference with an owner, and the reason added to its note. */
  public Finding owedTo(Owner other, String reason) {
    String note = evidence.note() == null ? reason : evidence.note() + "; " + reason;
    return new Finding(
        kind,
        other,
        truth,
        prediction,
        field,
        new Evidence(evidence.truth(), evidence.prediction(), note));
  }

  /** What differs. */
  public enum Kind {
    OMITTED,
    SPURIOUS,
    MERGED,
    SPLIT,
    /** Predicted, but out of order; only an ordered matching minds. */
    MOVED,
    VALUE_MISSING,
    VALUE_EXTRA,
    VALUE_CHANGED,
    /** Predicted, but in another record or field. */
    MISATTRIBUTED,
    /** The same content, written another way. */
    FORM,
    /** Printed in a record's entry like the values that were taken, and on neither side. */
    UNCLAIMED,
    /** A candidate holds too little of the statement. */
    TRUNCATED_BOUNDARY,
    /** The true statement is not one whole passage. */
    NON_UNIT_REFERENCE,
    /** A candidate has the statement, after a heading that is not tolerated. */
    GLUED_HEADER,
    /** Candidates hold the statement's clauses, and none enough of it. */
    TWO_CLAUSES,
    /** The statement has no verb of the list. */
    NO_LISTED_VERB,
    /** The sweep found the statement, and it was not kept. */
    REJECTED,
    /** The sweep found the statement, and the model failed on it. */
    UNANSWERED,
    /** A missed statement that no check explains. */
    UNKNOWN;

    @JsonValue
    @Override
    public String toString() {
      return Settings.spelling(this);
    }
  }

  /** What each side holds, and what a check saw in them. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Evidence(
      @Nullable JsonNode truth, @Nullable JsonNode prediction, @Nullable String note) {}
}
