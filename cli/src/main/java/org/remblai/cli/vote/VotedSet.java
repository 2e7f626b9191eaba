package org.remblai.cli.vote;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import org.remblai.aligner.voting.BallotReader;
import org.remblai.aligner.voting.Consensus;
import org.remblai.aligner.voting.Voting;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.document.Document;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;

/** Writes the consensus of every page, and counts what the report tells. */
final class VotedSet {
  private static final int BATCH = 128;

  final LongAdder pages = new LongAdder();
  final LongAdder values = new LongAdder();
  final LongAdder doubtful = new LongAdder();
  final LongAdder learnt = new LongAdder();
  final List<String> voters;

  private final Map<String, LongAdder> failures = new ConcurrentHashMap<>();
  private final Voting voting;
  private final UnaryOperator<Consensus> revision;
  private final Map<String, Consensus> leftOut;
  private final Set<String> fittedOn;

  /**
   * Prepares to write.
   *
   * @param leftOut the consensus of pages with truth, from fits that left them out
   * @param fittedOn the pages that the calibration in use has seen
   */
  VotedSet(
      Voting voting,
      UnaryOperator<Consensus> revision,
      List<String> voters,
      Map<String, Consensus> leftOut,
      Set<String> fittedOn) {
    this.voting = voting;
    this.revision = revision;
    this.voters = voters;
    this.leftOut = leftOut;
    this.fittedOn = fittedOn;
  }

  void write(VoterSets sets, OutputStream out) throws IOException {
    try (BallotReader box = sets.open()) {
      for (List<BallotReader.PageBallots> batch = box.next(BATCH);
          !batch.isEmpty();
          batch = box.next(BATCH)) {
        for (byte[] line : batch.parallelStream().map(this::line).toList()) {
          out.write(line);
          out.write('\n');
        }
      }
    }
    if (pages.sum() == 0) {
      throw new BadInputException("no voter holds a document; check the paths");
    }
  }

  /** On how many pages a voter gave nothing. */
  long failures(String voter) {
    return failures.getOrDefault(voter, new LongAdder()).sum();
  }

  private byte[] line(BallotReader.PageBallots page) {
    Map<String, Document> documents = page.parse();
    Consensus known = leftOut.get(page.id());
    List<Ballot> ballots =
        voters.stream()
            .map(
                voter ->
                    Optional.ofNullable(documents.get(voter))
                        .map(Document::ballot)
                        .orElseGet(() -> Ballot.failed("it has no such page"))
                        .castBy(voter))
            .toList();
    Prediction prediction =
        Prediction.of(
                ballots, known == null ? cast -> revision.apply(voting.vote(cast)) : cast -> known)
            .orLearnt(fittedOn.contains(page.id()));
    Consensus consensus = requireNonNull(prediction.vote());
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("id", page.id());
    line.put("data", consensus.data());
    line.put("confidence", consensus.confidence());
    line.put("calibrated", consensus.calibrated());
    if (prediction.learnt()) {
      line.put("learnt", true);
      learnt.increment();
    }
    line.put("accept", consensus.accept());
    line.put("alternatives", consensus.alternatives());
    line.put("outvoted", consensus.outvoted());
    line.put("failed", consensus.failed());
    pages.increment();
    values.add(consensus.confidence().size());
    doubtful.add(consensus.alternatives().size());
    consensus
        .failed()
        .forEach(voter -> failures.computeIfAbsent(voter, v -> new LongAdder()).increment());
    return Json.bytes(line);
  }
}
