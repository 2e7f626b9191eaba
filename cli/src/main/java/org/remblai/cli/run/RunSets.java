package org.remblai.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.set.SetScorer;
import org.remblai.aligner.set.Shapes;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.RawDocument;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/** The truth and the imported predictions of a run, either of which may be absent. */
record RunSets(@Nullable DocumentSet truth, @Nullable DocumentSet prediction) {

  /** Opens them as {@code score} does: a table takes the shape of the other side. */
  static RunSets open(Task task, @Nullable Path truth, @Nullable Path prediction) {
    if (truth == null || prediction == null) {
      return new RunSets(
          truth == null ? null : DocumentSet.open(truth, task),
          prediction == null ? null : DocumentSet.open(prediction, task));
    }
    DocumentSet.Pair both = DocumentSet.Pair.open(truth, prediction, task);
    return new RunSets(both.truth(), both.prediction());
  }

  /** Refuses truth that the task cannot score, and says where the two sides differ in shape. */
  void check(Task task, PrintWriter err) {
    if (truth == null) {
      return;
    }
    Instrument instrument = SetScorer.instrument(task.compare(), truth);
    if (prediction == null) {
      return;
    }
    Shapes shapes = new Shapes();
    try (DocumentSet.Cursor known = truth.cursor();
        DocumentSet.Cursor predicted = prediction.cursor()) {
      for (int page = 0; page < Shapes.PAGES; page++) {
        RawDocument left = known.next();
        RawDocument right = predicted.next();
        if (left == null && right == null) {
          break;
        }
        shapes.add(data(left), data(right));
      }
    }
    shapes
        .warnings(instrument)
        .forEach(warning -> err.println("warning: " + Words.printable(warning)));
  }

  private static JsonNode data(@Nullable RawDocument document) {
    return document == null ? Json.MAPPER.nullNode() : document.parse().data();
  }
}
