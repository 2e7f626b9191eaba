package org.remblai.aligner.instrument;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.remblai.aligner.comparator.DateComparison;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.statement.SentenceList;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;
import org.remblai.common.text.Spelling;

/** Settles, from the truth, what a task leaves open. */
final class Inference {
  /** The key of each text in the list that {@code remblai sweep} writes. */
  static final String TEXT = "text";

  private final Settings section;
  private final CompareSettings compare;
  private final Survey survey;
  private final Map<FieldPath, FieldRule> rules = new HashMap<>();

  /** Whether the task says it all, so that the truth is only asked whether it has those keys. */
  private final boolean complete;

  Inference(Settings section) {
    this.section = section;
    compare = CompareSettings.read(section);
    boolean typed =
        !compare.fields().isEmpty()
            && compare.fields().values().stream().noneMatch(FieldRule::open);
    complete =
        typed
            && compare.records() != null
            && compare.fields().keySet().stream().allMatch(path -> path.size() <= 1);
    survey = typed ? Survey.ofShape() : Survey.ofTypes();
  }

  Instrument from(Iterator<JsonNode> truth) {
    while (!(complete && allSeen()) && truth.hasNext()) {
      survey.add(truth.next());
    }
    FieldPath records = records();
    Survey record = Objects.requireNonNullElseGet(survey.at(records), Survey::ofShape);
    if (!compare.fields().isEmpty()) {
      given(record);
    } else if (holdsStatements(records, record)) {
      rules.put(
          FieldPath.ROOT.child(TEXT),
          FieldRule.UNSAID.settled(ComparatorName.INCLUSION, null, null));
    } else if (compare.matching() != Matching.LEAVES) {
      infer(FieldPath.ROOT, record, FieldRule.UNSAID);
    }
    return new Instrument(records, compare, rules);
  }

  private boolean holdsStatements(FieldPath records, Survey record) {
    return records.keys().equals(List.of(SentenceList.STATEMENTS.key()))
        && !section.get("matching").present()
        && record.children().containsKey(TEXT);
  }

  private boolean allSeen() {
    Survey record = survey.at(requireNonNull(compare.records()));
    return record != null
        && compare.fields().keySet().stream().allMatch(path -> record.at(path) != null);
  }

  private FieldPath records() {
    if (compare.records() != null) {
      FieldPath given = spelledAs(compare.records(), survey);
      if (survey.at(given) == null && survey.holdsValues()) {
        throw section
            .get("records")
            .complaint("names no key of the truth; " + nearest(given, survey));
      }
      return given;
    }
    List<FieldPath> lists = new ArrayList<>();
    outermostLists(FieldPath.ROOT, survey, lists);
    // Fields that are written from the top of the document say that it is the record.
    boolean fromTop =
        compare.fields().isEmpty()
            ? compare.matching() == Matching.LEAVES
            : compare.fields().keySet().stream().allMatch(path -> survey.at(path) != null)
                && lists.stream().noneMatch(this::holdsGivenFields);
    return lists.size() == 1 && !fromTop ? lists.get(0) : FieldPath.ROOT;
  }

  private boolean holdsGivenFields(FieldPath list) {
    return compare.fields().keySet().stream()
        .allMatch(path -> survey.at(list.resolve(path)) != null);
  }

  private static void outermostLists(FieldPath path, Survey survey, List<FieldPath> into) {
    if (survey.listsObjects()) {
      into.add(path);
    } else {
      survey.children().forEach((key, child) -> outermostLists(path.child(key), child, into));
    }
  }

  private void given(Survey record) {
    Map<FieldPath, FieldRule> given = new LinkedHashMap<>();
    compare.fields().forEach((path, rule) -> given.put(spelledAs(path, record), rule));
    if (record.holdsValues() && given.keySet().stream().allMatch(path -> record.at(path) == null)) {
      FieldPath first = given.keySet().iterator().next();
      throw section
          .get("fields")
          .complaint(
              "names %s, which the truth's records lack; %s"
                  .formatted(first, nearest(first, record)));
    }
    given.forEach(
        (path, rule) -> {
          for (int size = 1; size < path.size(); size++) {
            Survey above = record.at(path.head(size));
            FieldRule said = given.getOrDefault(path.head(size), FieldRule.UNSAID);
            if (said.with() == null && (said.list() || (above != null && above.listsObjects()))) {
              rules.put(path.head(size), said.asList());
            }
          }
          Survey found = Objects.requireNonNullElseGet(record.at(path), Survey::ofShape);
          if (rule.with() != null) {
            rules.put(path, settle(path, found, rule));
          } else if (given.keySet().stream()
              .noneMatch(p -> p.size() > path.size() && p.startsWith(path))) {
            infer(path, found, rule);
          }
        });
  }

  /** Makes a rule for everything at and below a path. */
  private void infer(FieldPath path, Survey found, FieldRule rule) {
    boolean nested = found.listsObjects() && path.size() > 0;
    // Where objects and scalars alternate, all their leaves make one value.
    if (found.children().isEmpty() || (nested ? found.listsScalars() : found.holdsScalars())) {
      rules.put(path, settle(path, found, rule));
      return;
    }
    if (nested) {
      rules.put(path, rule.asList());
    }
    found
        .children()
        .forEach((key, child) -> infer(path.child(key), child, nested ? rule.unweighted() : rule));
  }

  private static FieldRule settle(FieldPath path, Survey found, FieldRule rule) {
    FieldRule settled =
        rule.settled(
            Objects.requireNonNullElseGet(rule.with(), found::comparator),
            found.decimalMark(),
            found.dateOrder());
    String ambiguous = found.ambiguousDay();
    if (rule.with() == ComparatorName.DATE && settled.order() == null && ambiguous != null) {
      throw DateComparison.askForOrder(path.toString(), ambiguous);
    }
    return settled;
  }

  /** The path of the truth that a task means, also where a key has a dot that it did not escape. */
  private static FieldPath spelledAs(FieldPath given, Survey survey) {
    if (survey.at(given) != null) {
      return given;
    }
    String plain = String.join(".", given.keys());
    return survey.paths().keySet().stream()
        .filter(path -> String.join(".", path.keys()).equals(plain))
        .findFirst()
        .orElse(given);
  }

  private static String nearest(FieldPath given, Survey survey) {
    List<String> known =
        Stream.concat(survey.paths().keySet().stream(), Stream.of(FieldPath.ROOT))
            .map(FieldPath::toString)
            .limit(50)
            .toList();
    return Spelling.suggest(given.toString(), known);
  }
}
