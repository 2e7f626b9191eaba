package org.remblai.cli.extract;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.cli.terminal.ProgressBar;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Totals;
import org.remblai.common.page.Page;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.model.Usage;

/** How one system fared on some pages that have truth. A page that failed is wholly missed. */
record Trial(
    String system,
    JsonNode method,
    ModelIdentity model,
    Map<String, Measure> metrics,
    int failed,
    Usage usage) {
  /** A task and a model, as {@code --model} names it. */
  record Candidate(String name, Method method, String model) {}

  record Case(Page page, @Nullable Page next, JsonNode truth) {}

  static Trial run(
      Candidate candidate, List<Case> cases, Scorer scorer, @Nullable Path cache, PrintWriter err) {
    Totals totals = new Totals();
    Usage usage = Usage.NONE;
    int failed = 0;
    try (Model model = ModelOption.open(candidate.model(), cache, err);
        ProgressBar bar = new ProgressBar(err, candidate.name())) {
      for (int done = 0; done < cases.size(); done++) {
        bar.show(done, cases.size(), done + " of " + cases.size() + " pages");
        Case next = cases.get(done);
        Extraction extraction = candidate.method().extract(next.page(), next.next(), model);
        JsonNode data =
            extraction instanceof Extraction.Extracted extracted ? extracted.data() : null;
        totals.add(scorer.score(next.truth(), data).metrics());
        usage = usage.plus(extraction.usage());
        failed += data == null ? 1 : 0;
      }
      return new Trial(
          candidate.name(),
          candidate.method().describe(candidate.model()),
          model.identity(),
          totals.figures().metrics(),
          failed,
          usage);
    }
  }

  Measure headline() {
    return requireNonNull(metrics.get("soft_f1"));
  }
}
