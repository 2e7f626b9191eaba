package org.remblai.extractor.method;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.extractor.Tasks.extracted;
import static org.remblai.extractor.Tasks.task;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.grounding.GroundingStatus;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.model.LanguageModel;

/**
 * What scoring calls equal, grounding finds and extraction gives; and what it does not, neither.
 */
class ValuesAgreeTest {
  private static final int TRIALS = 300;
  private static final String TASK =
      """
      schema: {type: object, properties: {v: %s}}
      extract: {strategy: entries}
      compare: {records: ., threshold: 0, fields: {v: %s}}
      """;

  private final Random random = new Random(7);

  @Test
  void ofAmounts() {
    for (int i = 0; i < TRIALS; i++) {
      BigDecimal size = BigDecimal.valueOf(1 + random.nextInt(one(99, 99_999, 999_999_999)), 2);
      String marks = one(",.", ".,", " ,", "\u202f,", "\u00a0.", "'.", "’.");
      DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
      symbols.setGroupingSeparator(marks.charAt(0));
      symbols.setDecimalSeparator(marks.charAt(1));
      String noZero = marks.endsWith(".") ? "#,###.00" : "0.00";
      String digits = new DecimalFormat(one("#,##0.00", noZero, "0.00"), symbols).format(size);
      boolean negative = random.nextBoolean();
      String printed =
          (negative
                  ? one(
                      "-%s",
                      "−%s", "–%s", "%s-", "(%s)", "-$%s", "$-%s", "(€%s)", "%s- EUR", "CHF -%s")
                  : one("%s", "+%s", "$%s", "%s €", "EUR %s", "%s francs"))
              .formatted(digits);
      BigDecimal value = negative ? size.negate() : size;
      agree(
          TASK.formatted("{type: number}", "number"),
          printed,
          Json.tree(value),
          Json.tree(one(value.negate(), value.add(BigDecimal.ONE), value.movePointRight(2))));
    }
  }

  @Test
  void ofDays() {
    for (int i = 0; i < TRIALS; i++) {
      LocalDate day = LocalDate.of(1971, 1, 1).plusDays(random.nextInt(30_000));
      boolean dayFirst = random.nextBoolean();
      String figures =
          dayFirst ? one("dd/MM/yyyy", "d.M.yy", "dd-MM-yyyy") : one("MM/dd/yyyy", "M/d/yy");
      String pattern =
          one(figures, figures, "yyyy-MM-dd", "d MMMM yyyy", "EEEE, MMM d, yyyy", "dd-MMM-yy")
              + one("", "", " HH:mm", " HH:mm:ss", ", H'h'mm", " h:mm 'PM'");
      Locale language = Locale.forLanguageTag(one("en", "fr", "de", "es", "it", "nl", "pt"));
      String printed =
          day.atTime(random.nextInt(24), random.nextInt(60))
              .format(DateTimeFormatter.ofPattern(pattern, language));
      LocalDate swapped =
          day.getDayOfMonth() <= 12 && day.getDayOfMonth() != day.getMonthValue()
              ? LocalDate.of(day.getYear(), day.getDayOfMonth(), day.getMonthValue())
              : day.plusDays(1);
      agree(
          TASK.formatted(
              "{type: string, format: date}",
              "{with: date, order: %s}".formatted(dayFirst ? "dmy" : "mdy")),
          printed,
          Json.tree(day.toString()),
          Json.tree(swapped.toString()));
    }
  }

  private void agree(String yaml, String printed, JsonNode right, JsonNode wrong) {
    String page =
        one("%s", "Due: %s", "Due    %s    thanks", "Due %s, thanks", "Due\n%s\nThanks")
            .formatted(printed);
    assertThat(judged(yaml, page, Json.tree(printed), right)).as(page).isEqualTo("equal, grounded");
    assertThat(judged(yaml, page, Json.tree(printed), wrong))
        .as(page)
        .isEqualTo("different, ungrounded");
    JsonNode given = extracted(yaml, page, LanguageModel.NONE).data().path("v");
    assertThat(plain(given)).as(page).isEqualTo(plain(right));
  }

  private static String plain(JsonNode value) {
    return value.isNumber() ? value.decimalValue().stripTrailingZeros().toString() : value.asText();
  }

  private static String judged(String yaml, String page, JsonNode truth, JsonNode predicted) {
    Task task = task(yaml);
    JsonNode document = Json.object().set("v", truth);
    PageReport report =
        new PageAssessor(task, Instrument.resolve(task, List.of(document)))
            .assess(
                Page.ofText("p", page),
                null,
                document,
                Prediction.of(Json.object().set("v", predicted)));
    GroundingStatus status = requireNonNull(requireNonNull(report.grounding()).get("/v")).status();
    return (report.findings().isEmpty() ? "equal, " : "different, ") + status;
  }

  @SafeVarargs
  private <T> T one(T... options) {
    return options[random.nextInt(options.length)];
  }
}
