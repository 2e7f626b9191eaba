package org.remblai.extractor.method;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.testing.Checkout;

class GroundedExtractionTest {
  @Test
  void anExtractionsOwnGroundingIsKept() {
    Task task = Task.read(Checkout.file("examples/senate-index/task.yaml"));
    Page page = senatePage("page_05");
    Extraction.Extracted result =
        (Extraction.Extracted) Method.of(task).extract(page, null, LanguageModel.NONE);

    Grounding again = Grounder.of(task).ground(page, null, result.data(), result.grounding());

    assertThat(again.values()).isEqualTo(result.grounding());
    assertThat(again.omissions()).isEqualTo(result.omissions());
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
