package org.remblai.aligner.voting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.instrument.Survey;
import org.remblai.common.digest.Sha256;
import org.remblai.common.document.Answers;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.FieldPath;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.text.Spelling;

/** The pages of a truth that a panel learns from, each with its group. */
public final class CalibrationPages {
  /** A curve of a few parameters gains nothing from more, and all ballots are held in memory. */
  private static final int ENOUGH_VALUES = 30_000;

  private static final int ENOUGH_PAGES = 20;

  private final Map<String, JsonNode> pages = new TreeMap<>();
  private final @Nullable FieldPath groupBy;

  /**
   * Of a large truth, it takes the pages whose ids have the least digests.
   *
   * @param usable says which ids may be learnt from
   * @param groupBy the path, from the top of a document, of what names its group
   */
  public CalibrationPages(
      DocumentSet truth, Predicate<String> usable, @Nullable FieldPath groupBy) {
    this.groupBy = groupBy;
    NavigableMap<String, Document> taken = new TreeMap<>();
    AtomicLong values = new AtomicLong();
    truth.forEach(
        page -> {
          if (!page.data().isNull() && usable.test(page.id())) {
            taken.put(Sha256.of(page.id().getBytes(UTF_8)), page);
            values.addAndGet(values(page));
          }
          while (values.get() > ENOUGH_VALUES && taken.size() > ENOUGH_PAGES) {
            values.addAndGet(-values(requireNonNull(taken.pollLastEntry()).getValue()));
          }
        });
    taken.values().forEach(page -> pages.put(page.id(), Answers.first(page.data())));
    if (groupBy != null
        && !pages.isEmpty()
        && pages.values().stream().map(this::group).allMatch(String::isEmpty)) {
      Survey survey = Survey.ofShape();
      pages.values().forEach(survey::add);
      List<String> known = survey.filledPaths().stream().map(FieldPath::toString).toList();
      throw new BadInputException(
          "no page of the truth has %s to be grouped by; %s"
              .formatted(groupBy, Spelling.suggest(groupBy.toString(), known)));
    }
  }

  public Set<String> ids() {
    return Collections.unmodifiableSet(pages.keySet());
  }

  public Collection<JsonNode> truths() {
    return Collections.unmodifiableCollection(pages.values());
  }

  /** A page with nothing to be grouped by is a group of its own. */
  public CalibrationPage lesson(String id, Map<String, @Nullable JsonNode> ballots) {
    JsonNode truth = requireNonNull(pages.get(id));
    String group = group(truth);
    return new CalibrationPage(
        id, group.isEmpty() ? "page " + id : "group " + group, truth, ballots);
  }

  private String group(JsonNode truth) {
    SortedSet<String> names = new TreeSet<>();
    if (groupBy != null) {
      Scalars.forEach(groupBy.in(truth), name -> names.add(Normalising.DEFAULT.apply(name)));
    }
    return String.join(" ", names).strip().toLowerCase(Locale.ROOT);
  }

  private static long values(Document page) {
    AtomicLong count = new AtomicLong();
    Scalars.forEach(page.data(), scalar -> count.incrementAndGet());
    return count.get();
  }
}
