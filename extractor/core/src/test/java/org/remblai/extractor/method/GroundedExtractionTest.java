package org.remblai.extractor.method;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.testing.Checkout;

class GroundedExtractionTest {
  @Test
  void thePlacesThatAnExtractionCopiedFromAreKept() {
    Task task = Task.read(Checkout.file("examples/senate-index/task.yaml"));
    Page page = senatePage("page_05");
    Extraction.Extracted result =
        (Extraction.Extracted) Method.of(task).extract(page, null, LanguageModel.NONE);

    Prediction prediction = Prediction.of(result.ballot(LanguageModel.NONE, page, result.usage()));
    PageReport report = Method.of(task).assessor().assess(page, null, null, prediction);

    assertThat(result.places()).hasSizeGreaterThan(50);
    assertThat(Located.toJson(report.located()).properties())
        .containsAll(result.places().properties());
  }

  @Test
  void aRunningHeaderIsNoRecord() {
    Task task = Task.read(Checkout.file("examples/senate-index/task.yaml"));
    Extraction result = Method.of(task).extract(senatePage("page_05"), null, LanguageModel.NONE);
    assertThat(((Extraction.Extracted) result).data().findValuesAsText("nom"))
        .contains("Faure (Joseph)")
        .noneMatch(name -> name.contains("FAURE"));
  }

  private static Page senatePage(String id) {
    return Page.ofText(
        id, Decoding.read(Checkout.shared("data/senate-1931/ocr/raw/" + id + ".txt")));
  }
}
