package org.remblai.aligner.voting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.digest.Sha256;
import org.remblai.common.task.Task;

/**
 * Fits a calibration, and tries it on pages that it has not seen. Each fold is voted with weights,
 * patterns and a curve that were all fitted without it. The curve in turn is fitted on votes whose
 * weights lacked their own page, as they will for a new page.
 */
public final class CalibrationFolds {
  private static final int FEWEST_PAGES = 5;
  private static final int FEWEST_VALUES = 50;
  private static final int FEWEST_OF_EACH = 5;
  private static final int USUAL_FOLDS = 10;

  /** Up to so many values counted, over all folds, each group is a fold of its own. */
  private static final long QUICK = 250_000;

  /**
   * What came of a fit. All but the calibration is from pages that were left out.
   *
   * @param pages the consensus of each page
   * @param right the values that were right, of those that were given or missed
   * @param raw how good the shares were before scaling
   * @param tooLittle why confidences are raw shares; null when they are calibrated
   */
  public record Fitted(
      Calibration calibration,
      int folds,
      Map<String, Consensus> pages,
      VoterAccuracy.Hits right,
      Reliability.Summary reliability,
      Reliability.Summary raw,
      @Nullable String tooLittle) {}

  private record Prepared(
      CalibrationPage lesson, AlignedBallots aligned, Correctness marking, VoterAccuracy record) {}

  private record Fit(VoterWeights standing, PlattScaling scaling) {}

  /** A page's values, and how many of the truth's it missed. */
  private record Tried(List<PlattScaling.Case> cases, int missed) {}

  private final Task task;
  private final Instrument instrument;
  private final List<String> voters;
  private final List<Prepared> pages;

  public CalibrationFolds(
      Task task, Instrument instrument, Collection<String> voters, List<CalibrationPage> lessons) {
    this.task = task;
    this.instrument = instrument;
    this.voters = voters.stream().sorted().toList();
    VotedDocument layout = new VotedDocument(instrument, Voting.fragments(task));
    List<String> roll = this.voters;
    pages =
        lessons.parallelStream()
            .sorted(Comparator.comparing(CalibrationPage::id))
            .map(lesson -> prepare(layout, roll, lesson))
            .toList();
  }

  /**
   * Fits and tries.
   *
   * @param mostFolds 0 for one fold a group where that is quick, and ten otherwise
   * @param precision what the accepted values should reach
   */
  public Fitted fit(int mostFolds, double precision) {
    List<PlattScaling.Case> cases = cases(pages);
    int[] foldOf = folds(mostFolds, cases.size());
    int folds = Arrays.stream(foldOf).max().orElse(-1) + 1;
    List<Fit> fits =
        IntStream.range(0, folds).parallel().mapToObj(k -> without(k, foldOf)).toList();
    String tooLittle = tooLittle(cases, folds);
    Reliability scaled = new Reliability();
    Reliability raw = new Reliability();
    List<Acceptance.Trial> trials = new ArrayList<>();
    long missed = 0;
    for (int page = 0; page < foldOf.length; page++) {
      Fit fit = fits.get(foldOf[page]);
      Tried tried = tried(pages.get(page), fit.standing());
      missed += tried.missed();
      for (PlattScaling.Case one : tried.cases()) {
        double share = Reliability.rounded(one.backing().share());
        double confidence = tooLittle == null ? fit.scaling().apply(one.backing()) : share;
        raw.add(share, one.right());
        scaled.add(confidence, one.right());
        trials.add(new Acceptance.Trial(foldOf[page], page, confidence, one.right()));
      }
    }
    Calibration calibration =
        Calibration.of(
            task,
            instrument,
            voters,
            record(pages),
            tooLittle == null ? PlattScaling.fit(cases) : null,
            tooLittle == null ? Acceptance.of(trials, precision) : null,
            pages.stream().map(page -> page.lesson().id()).toList());
    Map<String, Consensus> voted = new LinkedHashMap<>();
    for (int page = 0; page < foldOf.length; page++) {
      Fit fit = fits.get(foldOf[page]);
      PlattScaling scaling = tooLittle == null ? fit.scaling() : null;
      voted.put(
          pages.get(page).lesson().id(),
          Consensus.of(
              pages.get(page).aligned(), fit.standing(), scaling, calibration.threshold()));
    }
    long right = trials.stream().filter(Acceptance.Trial::right).count();
    VoterAccuracy.Hits hits = new VoterAccuracy.Hits(right, trials.size() + missed);
    return new Fitted(calibration, folds, voted, hits, scaled.summary(), raw.summary(), tooLittle);
  }

  private static Prepared prepare(
      VotedDocument layout, List<String> voters, CalibrationPage lesson) {
    AlignedBallots aligned = new AlignedBallots(layout, voters, lesson.ballots());
    Correctness marking = new Correctness(layout, lesson.truth());
    Map<String, List<Correctness.Marked>> marks = new LinkedHashMap<>();
    for (String voter : voters) {
      marks.put(
          voter,
          marking.marks(aligned.failed().contains(voter) ? null : lesson.ballots().get(voter)));
    }
    return new Prepared(lesson, aligned, marking, VoterAccuracy.of(marks));
  }

  /** Groups are dealt out in the order of their digests, as neighbouring ids are often alike. */
  private int[] folds(int most, int values) {
    List<String> groups =
        pages.stream()
            .map(page -> page.lesson().group())
            .distinct()
            .sorted(Comparator.comparing(group -> Sha256.of(group.getBytes(UTF_8))))
            .toList();
    int folds =
        most > 0 ? most : (long) groups.size() * values <= QUICK ? groups.size() : USUAL_FOLDS;
    Map<String, Integer> foldOf = new HashMap<>();
    groups.forEach(group -> foldOf.put(group, foldOf.size() % folds));
    return pages.stream()
        .mapToInt(page -> requireNonNull(foldOf.get(page.lesson().group())))
        .toArray();
  }

  private Fit without(int fold, int[] foldOf) {
    List<Prepared> others =
        IntStream.range(0, foldOf.length)
            .filter(p -> foldOf[p] != fold)
            .mapToObj(pages::get)
            .toList();
    return new Fit(
        new VoterWeights(voters, record(others), VoterAccuracy.NONE),
        PlattScaling.fit(cases(others)));
  }

  private List<PlattScaling.Case> cases(List<Prepared> taught) {
    VoterAccuracy all = record(taught);
    List<PlattScaling.Case> cases = new ArrayList<>();
    for (List<Prepared> group :
        taught.stream()
            .collect(groupingBy(p -> p.lesson().group(), TreeMap::new, toList()))
            .values()) {
      VoterWeights standing =
          new VoterWeights(voters, all, group.size() == 1 ? group.get(0).record() : record(group));
      group.forEach(page -> cases.addAll(tried(page, standing).cases()));
    }
    return cases;
  }

  private static VoterAccuracy record(List<Prepared> pages) {
    return VoterAccuracy.sum(pages.stream().map(Prepared::record).toList());
  }

  private static Tried tried(Prepared page, VoterWeights standing) {
    VoteCount counting = new VoteCount(standing);
    List<Correctness.Marked> marks = page.marking().marks(page.aligned().decide(counting));
    Map<String, Boolean> right = Correctness.byPointer(marks);
    List<PlattScaling.Case> cases = new ArrayList<>();
    for (VoteCount.Verdict verdict : counting.verdicts) {
      Boolean isRight = right.get(verdict.pointer());
      if (isRight != null) {
        cases.add(new PlattScaling.Case(verdict.backing(), isRight));
      }
    }
    return new Tried(cases, marks.size() - right.size());
  }

  private @Nullable String tooLittle(List<PlattScaling.Case> cases, int folds) {
    long right = cases.stream().filter(PlattScaling.Case::right).count();
    if (pages.size() < FEWEST_PAGES || cases.size() < FEWEST_VALUES) {
      return "too little truth (pages: %d, values: %d), where a calibration takes %d pages and %d values"
          .formatted(pages.size(), cases.size(), FEWEST_PAGES, FEWEST_VALUES);
    }
    if (folds < 2) {
      return "all pages with truth are of one group, so none can be left out";
    }
    return Math.min(right, cases.size() - right) < FEWEST_OF_EACH
        ? "the consensus has %d values right and %d wrong, where a calibration takes %d of each"
            .formatted(right, cases.size() - right, FEWEST_OF_EACH)
        : null;
  }
}
