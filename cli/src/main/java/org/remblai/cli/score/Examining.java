package org.remblai.cli.score;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.PageScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.assessment.blame.Examination;
import org.remblai.assessment.blame.Examiner;
import org.remblai.common.document.Document;
import org.remblai.common.document.RawDocument;
import org.remblai.common.json.Json;
import org.remblai.register.view.HtmlReport;

/** Scores each page as the aligner service does, with its OCR if that was given. */
final class Examining implements SetScorer.PageScorer {
  private final Examiner examiner;
  private final @Nullable OcrPages sources;
  private final @Nullable HtmlReport html;

  Examining(Examiner examiner, @Nullable OcrPages sources, @Nullable HtmlReport html) {
    this.examiner = examiner;
    this.sources = sources;
    this.html = html;
  }

  @Override
  public PageScore score(
      Document truth, @Nullable JsonNode prediction, @Nullable RawDocument line) {
    OcrPages.Source source = sources == null ? null : sources.take(truth.id());
    JsonNode beside =
        line == null || !line.wrapped()
            ? Json.object()
            : Json.read(line.json().getBytes(UTF_8), JsonNode.class);
    Examination examination =
        examiner.examine(
            source == null ? null : source.page(),
            source == null ? null : source.next(),
            truth.data(),
            prediction,
            beside.get("grounding"));
    PageScore score = new PageScore(requireNonNull(examination.metrics()), examination.details());
    if (html != null) {
      ObjectNode details =
          examination.toJson().put("text", source == null ? null : source.page().text());
      details.set("truth", truth.data());
      details.set("prediction", prediction);
      Optional.ofNullable(beside.get("confidence"))
          .ifPresent(confidence -> details.set("confidence", confidence));
      html.add(truth.id(), score.metrics(), details);
    }
    return score;
  }
}
