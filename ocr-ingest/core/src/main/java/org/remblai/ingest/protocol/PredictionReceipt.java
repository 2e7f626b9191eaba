package org.remblai.ingest.protocol;

import java.util.List;
import java.util.stream.Stream;

/**
 * What became of the lines that were sent to a stream.
 *
 * @param changed those that took the place of another prediction for their page
 * @param withdrawn those left out because their page was withdrawn
 * @param refused the first of the lines that could not be read
 * @param refusedLines how many could not be read in all
 * @param revision that of the collection; a run has scored the lines once it has settled there
 * @param runs the open runs that follow the stream; with none, the predictions wait for one
 */
public record PredictionReceipt(
    long added,
    long changed,
    long unchanged,
    long withdrawn,
    List<RefusedLine> refused,
    long refusedLines,
    long revision,
    List<String> runs) {
  public static final PredictionReceipt EMPTY =
      new PredictionReceipt(0, 0, 0, 0, List.of(), 0, 0, List.of());

  private static final int REFUSALS_LISTED = 100;

  /** A line, counted from 1, with why it was refused. */
  public record RefusedLine(int line, String message) {}

  /** Adds what became of a later batch. */
  public PredictionReceipt plus(PredictionReceipt later) {
    return new PredictionReceipt(
        added + later.added,
        changed + later.changed,
        unchanged + later.unchanged,
        withdrawn + later.withdrawn,
        refused,
        refusedLines,
        later.revision,
        later.runs);
  }

  public PredictionReceipt refusing(int line, String message) {
    List<RefusedLine> listed =
        Stream.concat(refused.stream(), Stream.of(new RefusedLine(line, message)))
            .limit(REFUSALS_LISTED)
            .toList();
    return new PredictionReceipt(
        added, changed, unchanged, withdrawn, listed, refusedLines + 1, revision, runs);
  }
}
