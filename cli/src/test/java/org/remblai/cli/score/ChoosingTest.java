package org.remblai.cli.score;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;

/** The gate on regressions, and slices. */
class ChoosingTest {
  @TempDir Path folder;

  /** Forty bills, of which these have a wrong total and these a wrong buyer. */
  private Path bills(String name, IntPredicate wrongTotal, IntPredicate wrongBuyer)
      throws IOException {
    return Files.write(
        folder.resolve(name + ".jsonl"),
        IntStream.range(0, 40)
            .mapToObj(
                page ->
                    "{'id': 'box%d/%d', 'meta': {'supplier': '%s'}, 'data': {'total': %d, 'buyer': '%s'}}"
                        .formatted(
                            page / 30,
                            page,
                            page % 4 == 0 ? "Nivôse" : "Pluviôse",
                            wrongTotal.test(page) ? 0 : 7,
                            wrongBuyer.test(page) ? "x" : "Aubry")
                        .replace('\'', '"'))
            .toList());
  }

  private Invocation score(Path prediction, Object... options) throws IOException {
    Object[] command = {
      "score", "--truth", bills("truth", page -> false, page -> false), "--prediction", prediction
    };
    return Invocation.of(ArrayUtils.addAll(command, options));
  }

  @Test
  void aFieldThatFallsFailsTheGateThoughTheHeadlineHolds() throws IOException {
    Path old = bills("old", page -> false, page -> page < 12);
    Path now = bills("new", page -> page >= 28, page -> false);
    Invocation gated = score(now, "--baseline", old, "--fail-on-regression", "--json");
    assertThat(gated.exit()).isEqualTo(1);
    assertThat(gated.json().at("/baseline/regressions")).hasToString("[\"total.soft_f1\"]");
    assertThat(gated.err()).contains("total.soft_f1 is worse than in old beyond noise, by 0.3000");
    assertThat(score(now, "--baseline", old, "--fail-on-regression=soft_f1,buyer.cer").exit())
        .isZero();
    assertThat(score(old, "--baseline", now, "--fail-on-regression=buyer.cer").exit()).isEqualTo(1);
    assertThat(score(now, "--baseline", old, "--fail-on-regression", "--margin", 0.25).exit())
        .isZero();
    assertThat(score(now, "--baseline", old, "--fail-on-regression", "--markdown").out())
        .startsWith("### Remblai, new: failed")
        .contains("| total.soft_f1 | 1.0000 | -0.3000 |", "| regression |");
  }

  @Test
  void aGateThatCouldNeverFailIsRefused() throws IOException {
    Path now = bills("new", page -> page == 3, page -> false);
    assertThat(score(now, "--fail-on-regression").err()).contains("add --baseline");
    assertThat(score(now, "--baseline", now, "--fail-on-regression=totl").err())
        .contains("did you mean \"total\"");
    Path other = Files.writeString(folder.resolve("other.jsonl"), "{\"id\": \"z\", \"data\": {}}");
    assertThat(score(now, "--baseline", other, "--fail-on-regression").err())
        .contains("none of the truth's pages");
    assertThat(
            Invocation.of(
                    "score",
                    "--truth",
                    other,
                    "--prediction",
                    other,
                    "--baseline",
                    other,
                    "--fail-on-regression")
                .err())
        .contains("fewer than 3 pages");
  }

  @Test
  void slicesShowTheWeakSupplierAndThoseWithoutTruth() throws IOException {
    Path now = bills("new", page -> page % 8 == 0, page -> false);
    Files.writeString(
        now,
        "{\"id\": \"late\", \"data\": {}, \"meta\": {\"supplier\": \"Ventôse\"}}",
        StandardOpenOption.APPEND);
    JsonNode result = score(now, "--by", "supplier", "--json").json();
    assertThat(slices(result)).containsExactly("Nivôse 10 0.75", "Pluviôse 30 1.0", "Ventôse 0 ");
    assertThat(result.at("/slices/0/metrics/soft_f1/interval")).hasSize(2);
    assertThat(score(now, "--by", "meta.supplier").out())
        .contains("total 0.5000", "none: no page has truth");
    assertThat(slices(score(now, "--by", "folder", "--json").json()))
        .extracting(slice -> slice.substring(0, 4))
        .containsExactly("box0", "box1", ". 0 ");
    assertThat(slices(score(now, "--by", "buyer", "--json").json()))
        .containsExactly("Aubry 40 0.9375");
    assertThat(score(now, "--by", "meta.suplier").err()).contains("did you mean \"meta.supplier\"");
  }

  @Test
  void aFieldOfListedRecordsSlicesWithinPages() throws IOException {
    String page =
        "{'e': [{'n': 'Aubry', 't': 'smith'}, {'n': 'Caron', 't': 'baker'}, {'n': 'Dumas'}]}"
            .replace('\'', '"');
    Path truth = Files.writeString(folder.resolve("t.json"), page);
    Path prediction = Files.writeString(folder.resolve("p.json"), page.replace("baker", "zzzzz"));
    assertThat(
            slices(
                Invocation.of(
                        "score",
                        "--truth",
                        truth,
                        "--prediction",
                        prediction,
                        "--by",
                        "t",
                        "--json")
                    .json()))
        .containsExactly("baker 1 0.5", "null 1 1.0", "smith 1 1.0");
  }

  private static List<String> slices(JsonNode result) {
    return result
        .get("slices")
        .valueStream()
        .map(
            slice ->
                slice.get("value").asText()
                    + " "
                    + slice.get("pages")
                    + " "
                    + slice.at("/metrics/soft_f1/value").asText())
        .toList();
  }
}
