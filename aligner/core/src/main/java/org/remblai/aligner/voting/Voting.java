package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.record.Matching;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.task.TaskPattern;

/** Votes on the ballots of a page. It is immutable, and any number of threads may share it. */
public final class Voting {
  /** With raw shares, only what the whole panel gave is accepted. */
  static final double UNANIMOUS = 1;

  private final Task task;
  private final @Nullable VotedDocument layout;
  private final @Nullable Calibration calibration;
  private final @Nullable VoterWeights standing;

  private Voting(Task task, @Nullable VotedDocument layout, @Nullable Calibration calibration) {
    this.task = task;
    this.layout = layout;
    this.calibration = calibration;
    standing = calibration == null ? null : calibration.standing();
  }

  /**
   * Prepares a vote under a task's {@code compare} and {@code panel.fragments}.
   *
   * @param calibration it brings its own instrument. With null, weights are equal, and what the
   *     task leaves open is inferred from each page's own ballots: no page's vote depends on
   *     another's
   * @throws BadInputException if the task is faulty, or is not that of the calibration
   */
  public static Voting of(Task task, @Nullable Calibration calibration) {
    Instrument.check(task.compare());
    fragments(task);
    return new Voting(task, calibration == null ? null : calibration.layout(task), calibration);
  }

  /** Refuses fragments of a field that this instrument, settled from many pages, does not have. */
  public static void check(Task task, Instrument instrument) {
    if (instrument.recordComparison().matching() != Matching.LEAVES) {
      VotedFields.of(
          instrument,
          fragments(task).json().isBoolean() ? Task.unnamed().panel() : fragments(task));
    }
  }

  /** The instrument that a vote uses for documents such as these. */
  public static Instrument instrument(Task task, Iterator<JsonNode> documents) {
    return Instrument.resolve(byRecords(task), documents, none -> {});
  }

  private static Task byRecords(Task task) {
    if (!task.compare().json().path("matching").asText().equals("leaves")) {
      return task;
    }
    ObjectNode json = task.toJson().deepCopy();
    json.withObjectProperty("compare").remove("matching");
    return Task.fromJson(json);
  }

  /**
   * Votes on one page. The order of the voters, and of their records, makes no difference to what
   * wins.
   *
   * @param ballots each voter's data by its name, with null for one that failed. A voter that the
   *     calibration knows, and that is not here, has failed too
   * @throws BadInputException for a voter that the calibration does not know
   */
  public Consensus vote(Map<String, @Nullable JsonNode> ballots) {
    if (calibration != null) {
      calibration.checkVoters(ballots.keySet());
    }
    VoterWeights weights = standing == null ? VoterWeights.equal(ballots.keySet()) : standing;
    AlignedBallots aligned =
        new AlignedBallots(layout == null ? layoutFor(ballots) : layout, weights.voters(), ballots);
    return calibration == null
        ? Consensus.of(aligned, weights, null, UNANIMOUS)
        : Consensus.of(aligned, weights, calibration.scaling(), calibration.threshold());
  }

  static Settings fragments(Task task) {
    Settings fragments = task.panel().allow("voters", "time-limit", "fragments").get("fragments");
    if (!fragments.json().isBoolean()) {
      fragments.members().values().forEach(TaskPattern::list);
    }
    return fragments;
  }

  private VotedDocument layoutFor(Map<String, @Nullable JsonNode> ballots) {
    List<JsonNode> given = ballots.values().stream().filter(Objects::nonNull).toList();
    Instrument inferred = Instrument.ofOnePage(byRecords(task).compare(), given);
    Settings declared = fragments(task);
    if (!declared.json().isObject()) {
      return new VotedDocument(inferred, declared);
    }
    // One page need not show every field that has fragments, nor that it is text.
    ObjectNode shown = declared.json().deepCopy();
    return new VotedDocument(
        inferred, Settings.of(shown.retain(VotedFields.texts(inferred)), "fragments"));
  }
}
