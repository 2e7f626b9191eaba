package org.remblai.extractor.selection;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Totals;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.HeadingCarry;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.model.Usage;
import org.remblai.extractor.tagger.training.TrainingPage;

/** How one system fared on some pages that have truth. A page that failed is wholly missed. */
public record Trial(
    String system,
    JsonNode method,
    ModelIdentity model,
    Map<String, Measure> metrics,
    int failed,
    Usage usage) {

  /** Runs a candidate, and tells {@code progress} before each page how many are done. */
  public static Trial run(
      Candidate candidate,
      Model model,
      List<TrainingPage> pages,
      PageAssessor assessor,
      IntConsumer progress) {
    Totals totals = new Totals();
    Usage usage = Usage.NONE;
    int failed = 0;
    for (int done = 0; done < pages.size(); done++) {
      progress.accept(done);
      TrainingPage page = pages.get(done);
      Extraction extraction = candidate.method().extract(page.page(), page.next(), model);
      Prediction prediction =
          Prediction.of(
              new HeadingCarry()
                  .fill(
                      page.page(),
                      page.next(),
                      extraction.ballot(model, page.page(), extraction.usage())));
      PageReport report = assessor.assess(page.page(), page.next(), page.truth(), prediction);
      Optional.ofNullable(report.result().metrics()).ifPresent(totals::add);
      usage = usage.plus(extraction.usage());
      failed += prediction.data() == null ? 1 : 0;
    }
    return new Trial(
        candidate.name(),
        candidate.method().describe(candidate.model()),
        model.identity(),
        totals.figures().metrics(),
        failed,
        usage);
  }

  public Measure headline() {
    return requireNonNull(metrics.get("soft_f1"));
  }
}
