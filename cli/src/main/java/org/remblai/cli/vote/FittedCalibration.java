package org.remblai.cli.vote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.voting.BallotReader;
import org.remblai.aligner.voting.BetterVoter;
import org.remblai.aligner.voting.CalibrationFolds;
import org.remblai.aligner.voting.CalibrationPage;
import org.remblai.aligner.voting.CalibrationPages;
import org.remblai.aligner.voting.VoterGain;
import org.remblai.aligner.voting.Voting;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.FieldPath;
import org.remblai.common.document.RawDocument;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Task;

/**
 * What {@code --fit-truth} learnt.
 *
 * @param costs of each voter whose lines tell their usage, on the pages with truth
 * @param learnt how many pages with truth were left out because a voter had learnt from them
 * @param gains none unless they were asked for
 * @param better null unless the consensus loses to a voter
 */
record FittedCalibration(
    CalibrationFolds.Fitted fitted,
    Map<String, Cost> costs,
    int learnt,
    List<VoterGain> gains,
    @Nullable BetterVoter better) {

  /** What a voter spends on a page. */
  record Cost(double seconds, double tokens) {
    Cost plus(Cost more) {
      return new Cost(seconds + more.seconds, tokens + more.tokens);
    }
  }

  static FittedCalibration of(Task task, VoterSets voters, Path truthPath, FitOptions options) {
    Set<String> voted = new HashSet<>();
    read(voters, page -> voted.add(page.id()));
    DocumentSet truth = DocumentSet.open(truthPath, task, voters.first()).withIdsOf(voted);
    FieldPath groupBy = options.groupBy == null ? null : FieldPath.parse(options.groupBy);
    // Single files are one page whatever their names, and one page is too little to learn from.
    boolean onePage = truth.single() && voters.first().single();
    CalibrationPages calibrationPages =
        new CalibrationPages(truth, id -> onePage || voted.contains(id), groupBy);
    if (calibrationPages.ids().isEmpty()) {
      throw new BadInputException(
          truthPath + ": no voter has any of its pages; check that their ids are the same");
    }
    List<CalibrationPage> lessons = new ArrayList<>();
    List<BallotReader.PageBallots> taught = new ArrayList<>();
    read(
        voters,
        page -> {
          if (calibrationPages.ids().contains(page.id())) {
            taught.add(page);
          }
        });
    for (BallotReader.PageBallots page : taught) {
      Map<String, Document> documents = page.parse();
      if (documents.values().stream().noneMatch(Document::learnt)) {
        lessons.add(
            calibrationPages.lesson(page.id(), VoterSets.ballots(voters.names(), documents)));
      }
    }
    Instrument instrument = Voting.instrument(task, calibrationPages.truths().iterator());
    CalibrationFolds.Fitted fitted =
        new CalibrationFolds(task, instrument, voters.names(), lessons)
            .fit(Objects.requireNonNullElse(options.folds, 0), options.precision);
    List<VoterGain> gains =
        options.gains
            ? VoterGain.of(task, instrument, lessons, fitted.calibration(), options.precision)
            : List.of();
    return new FittedCalibration(
        fitted,
        costs(taught),
        taught.size() - lessons.size(),
        gains,
        BetterVoter.find(instrument, lessons, fitted).orElse(null));
  }

  private static void read(VoterSets voters, Consumer<BallotReader.PageBallots> action) {
    try (BallotReader box = voters.open()) {
      Stream.generate(box::next).takeWhile(Objects::nonNull).forEach(action);
    }
  }

  private static Map<String, Cost> costs(List<BallotReader.PageBallots> pages) {
    Map<String, Cost> costs = new HashMap<>();
    for (BallotReader.PageBallots page : pages) {
      page.documents()
          .forEach(
              (voter, raw) -> {
                JsonNode usage = usage(raw);
                if (usage.isObject()) {
                  double tokens =
                      usage.path("tokens_in").asDouble() + usage.path("tokens_out").asDouble();
                  double seconds = usage.path("milliseconds").asDouble() / 1000;
                  costs.merge(
                      voter, new Cost(seconds / pages.size(), tokens / pages.size()), Cost::plus);
                }
              });
    }
    return costs;
  }

  private static JsonNode usage(RawDocument raw) {
    return raw.wrapped()
        ? new RawDocument(raw.id(), raw.json(), raw.file(), raw.line(), false)
            .parse()
            .data()
            .path("usage")
        : MissingNode.getInstance();
  }
}
