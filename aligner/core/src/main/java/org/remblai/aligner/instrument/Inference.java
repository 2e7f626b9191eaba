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
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

  /** One page is too little to tell that a task is wrong, or in which order its dates are. */
  private final boolean onePage;

  private final @Nullable KnownFields known;

  /** The task's paths with wildcards, and their rules. */
  private final Map<FieldPattern, FieldRule> patterns = new LinkedHashMap<>();

  private final Map<FieldPath, FieldRule> rules = new HashMap<>();

  /** Whether the task says it all, so that the truth is only asked whether it has those keys. */
  private final boolean complete;

  /** Without {@code known}, no field is taken for a misspelt one. */
  Inference(Settings section, @Nullable KnownFields known) {
    this(section, known, false);
  }

  Inference(Settings section, @Nullable KnownFields known, boolean onePage) {
    this.onePage = onePage;
    this.section = section;
    this.known = known;
    compare = CompareSettings.read(section);
    boolean typed =
        !compare.fields().isEmpty()
            && compare.fallback() == null
            && compare.fields().keySet().stream().noneMatch(FieldPattern::hasWildcard)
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
      given(records, record);
    } else if (holdsStatements(records, record)) {
      rules.put(
          FieldPath.ROOT.child(TEXT),
          FieldRule.UNSAID.comparedBy(ComparatorChoice.of(ComparatorName.INCLUSION)));
    } else if (compare.matching() != Matching.LEAVES) {
      infer(FieldPath.ROOT, record, FieldRule.UNSAID);
    }
    return new Instrument(records, compare, rules);
  }

  private boolean holdsStatements(FieldPath records, Survey record) {
    return records.keys().equals(List.of(SentenceList.STATEMENTS.key()))
        && !section.get("matching").present()
        && compare.fallback() == null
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
      if (survey.at(given) == null && survey.holdsValues() && !onePage) {
        throw section
            .get("records")
            .complaint("names no key of the truth; " + nearest(given, survey));
      }
      return given;
    }
    List<FieldPath> lists = new ArrayList<>();
    outermostLists(FieldPath.ROOT, survey, lists);
    return lists.size() == 1 && holdsAllThatCounts(lists.get(0)) ? lists.get(0) : FieldPath.ROOT;
  }

  /** Whether the truth's only list of objects is all that is to be compared. */
  private boolean holdsAllThatCounts(FieldPath list) {
    Survey record = requireNonNull(survey.at(list));
    // Fields that are written from the top of the document say that it is the record.
    if (compare.fields().isEmpty()
        ? compare.matching() == Matching.LEAVES
        : givenFieldsIn(survey) > givenFieldsIn(record)) {
      return false;
    }
    boolean onlyNamedFields =
        !compare.fields().isEmpty()
            && compare.fallback() == null
            && compare.fields().keySet().stream()
                .noneMatch(path -> FieldPattern.hasWildcard(path) && isIn(survey, path));
    return onlyNamedFields
        || holdsStatements(list, record)
        || survey.filledPaths().stream().allMatch(path -> path.startsWith(list));
  }

  private long givenFieldsIn(Survey record) {
    return compare.fields().keySet().stream().filter(path -> isIn(record, path)).count();
  }

  private static boolean isIn(Survey record, FieldPath written) {
    return record.at(written) != null
        || (FieldPattern.hasWildcard(written)
            && record.paths().keySet().stream().anyMatch(new FieldPattern(written)::matches));
  }

  private static void outermostLists(FieldPath path, Survey survey, List<FieldPath> into) {
    if (survey.listsObjects()) {
      into.add(path);
    } else {
      survey.children().forEach((key, child) -> outermostLists(path.child(key), child, into));
    }
  }

  private void given(FieldPath records, Survey record) {
    Map<FieldPath, FieldRule> given = new LinkedHashMap<>();
    compare
        .fields()
        .forEach(
            (path, rule) -> {
              if (FieldPattern.hasWildcard(path) && record.at(path) == null) {
                patterns.put(new FieldPattern(path), rule);
              } else {
                given.put(spelledAs(path, record), rule);
              }
            });
    if (record.holdsValues() && !onePage) {
      checkNames(records, record, given);
    }
    addUnnamed(FieldPath.ROOT, record, given);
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
          } else if (!namesBelow(path, given)) {
            infer(path, found, rule);
          }
        });
  }

  /** Refuses what looks like a slip. A field that nothing knows earns nothing by being empty. */
  private void checkNames(FieldPath records, Survey record, Map<FieldPath, FieldRule> given) {
    Settings fields = section.get("fields");
    List<FieldPath> lacking =
        given.keySet().stream().filter(path -> record.at(path) == null).toList();
    Stream<FieldPath> unmatched =
        patterns.keySet().stream().map(FieldPattern::path).filter(path -> !isIn(record, path));
    boolean nothingLeft =
        lacking.size() == given.size() && compare.fallback() == null && patterns.isEmpty();
    FieldPath wrong = (nothingLeft ? lacking.stream() : unmatched).findFirst().orElse(null);
    if (wrong != null) {
      // Where the task does not say which are the records, a field of the header may be meant.
      Stream<FieldPath> header =
          compare.records() == null && records.size() > 0
              ? survey.paths().keySet().stream().filter(path -> !path.startsWith(records))
              : Stream.empty();
      String remedy = nearest(wrong, Stream.concat(record.paths().keySet().stream(), header));
      throw fields.complaint(
          "names %s, which the truth's records lack; %s".formatted(wrong, remedy));
    }
    for (FieldPath path : lacking) {
      if (known != null && !known.inSchema(path)) {
        Optional<String> meant = known.meantBy(path, records, survey, given.keySet());
        if (meant.isPresent()) {
          throw fields
              .get(path.toString())
              .complaint(
                  "is a field that no record has; did you mean \"%s\"?".formatted(meant.get()));
        }
        given.computeIfPresent(path, (unused, rule) -> rule.skippingEmpty());
      }
    }
  }

  /** Adds each field of the truth that a pattern or the default takes in, and no name has. */
  private void addUnnamed(FieldPath path, Survey found, Map<FieldPath, FieldRule> given) {
    FieldRule named = given.get(path);
    if (named != null && (named.with() != null || !namesBelow(path, given))) {
      return;
    }
    if (!isOneValue(path, found)) {
      found.children().forEach((key, child) -> addUnnamed(path.child(key), child, given));
    } else if (!namesBelow(path, given)) {
      general(path, found).ifPresent(rule -> given.putIfAbsent(path, rule));
    }
  }

  private static boolean namesBelow(FieldPath path, Map<FieldPath, FieldRule> given) {
    return given.keySet().stream()
        .anyMatch(other -> other.size() > path.size() && other.startsWith(path));
  }

  /** What the patterns and the default say of a field. */
  private Optional<FieldRule> general(FieldPath path, Survey found) {
    return Stream.concat(
            patterns.keySet().stream()
                .filter(pattern -> pattern.matches(path))
                .sorted(FieldPattern.MOST_PRECISE_FIRST)
                .map(pattern -> requireNonNull(patterns.get(pattern))),
            Stream.ofNullable(compare.fallback()).map(rule -> defaultFor(found, rule)))
        .reduce(FieldRule::orElse);
  }

  /** A tolerance in the default is for the amounts alone, and an order for the dates. */
  private FieldRule defaultFor(Survey found, FieldRule rule) {
    JsonNode written = section.get("default").json();
    if (!written.isObject() || written.has("with")) {
      return rule;
    }
    ComparatorName suiting = found.comparator();
    boolean amounts =
        List.of(ComparatorName.NUMBER, ComparatorName.JACCARD, ComparatorName.CELL)
            .contains(suiting);
    boolean unsuited =
        (rule.with() == ComparatorName.NUMBER && !amounts)
            || (rule.with() == ComparatorName.DATE && suiting != ComparatorName.DATE);
    return unsuited
        ? new FieldRule(
            null, false, rule.weight(), rule.normalise(), rule.floor(), rule.skipEmpty())
        : rule;
  }

  /** Where objects and scalars alternate, all their leaves make one value. */
  private static boolean isOneValue(FieldPath path, Survey found) {
    boolean nested = found.listsObjects() && path.size() > 0;
    return found.children().isEmpty() || (nested ? found.listsScalars() : found.holdsScalars());
  }

  /** Makes a rule for everything at and below a path. */
  private void infer(FieldPath path, Survey found, FieldRule rule) {
    boolean nested = found.listsObjects() && path.size() > 0;
    if (isOneValue(path, found)) {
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

  private FieldRule settle(FieldPath path, Survey found, FieldRule own) {
    FieldRule rule = general(path, found).map(own::orElse).orElse(own);
    ComparatorChoice settled =
        Objects.requireNonNullElseGet(rule.comparator(), () -> ComparatorChoice.suiting(found))
            .settledBy(found);
    String ambiguous = found.ambiguousDay();
    if (rule.with() == ComparatorName.DATE && settled.order() == null && ambiguous != null) {
      if (onePage) {
        return rule.comparedBy(ComparatorChoice.of(ComparatorName.EXACT));
      }
      throw DateComparison.askForOrder(path.toString(), ambiguous);
    }
    return rule.comparedBy(settled);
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
    return nearest(
        given, Stream.concat(survey.paths().keySet().stream(), Stream.of(FieldPath.ROOT)));
  }

  private static String nearest(FieldPath given, Stream<FieldPath> paths) {
    List<String> known = paths.map(FieldPath::toString).limit(50).toList();
    return Spelling.suggest(given.toString(), known);
  }
}
