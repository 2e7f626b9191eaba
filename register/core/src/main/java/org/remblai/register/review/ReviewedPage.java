package org.remblai.register.review;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.report.PageReport;

/**
 * A page's prediction as its review leaves it. The maps are keyed by JSON Pointer into the
 * corrected {@code data}; only values that were not changed keep their confidence and grounding.
 */
public record ReviewedPage(
    JsonNode data,
    Map<String, Double> confidence,
    Map<String, Located> grounding,
    Map<String, Verdict> verdicts) {

  public static ReviewedPage unreviewed(PageReport report) {
    return new ReviewedPage(report.data(), report.confidence(), report.located(), Map.of());
  }
}
