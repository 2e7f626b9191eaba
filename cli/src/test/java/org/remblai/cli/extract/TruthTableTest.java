package org.remblai.cli.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;

/** The way from truth typed in a spreadsheet, through a tagger, to a table and its score. */
class TruthTableTest {
  private static final List<String> NAMES =
      List.of("Askew", "Birch", "Coyle", "Drury", "Ewart", "Finch", "Garth", "Hoyle");

  @TempDir Path folder;
  private Path pages;
  private Path truth;

  @BeforeEach
  void writePagesAndTruth() throws IOException {
    pages = Files.createDirectories(folder.resolve("pages"));
    StringBuilder rows = new StringBuilder("Page,Name,House no.\n");
    for (int page = 1; page <= 4; page++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < NAMES.size(); i++) {
        text.append("%s, %d%d.\n".formatted(NAMES.get(i), page, i));
        rows.append("%d,%s,%d%d\n".formatted(page, NAMES.get(i), page, i));
      }
      Files.writeString(pages.resolve("000" + page + ".txt"), text);
    }
    truth = Files.writeString(folder.resolve("truth.csv"), rows);
  }

  @Test
  void initTakesAPageColumnForTheIdsWhenItNamesThePages() {
    assertThat(init(truth)).content().contains("Name").doesNotContain("Page");
  }

  @Test
  void aPageColumnStaysAFieldInTheTableOfOnePage() throws IOException {
    assertThat(init(Files.move(truth, folder.resolve("0001.csv")))).content().contains("Page");
  }

  @Test
  void theTableKeepsItsHeadingsAndScoringItWarnsOfLearntPages() throws IOException {
    init(truth);
    Path task = folder.resolve("mine/tagger.yaml");
    Path model = folder.resolve("mine.tagger");
    Path table = folder.resolve("out.csv");
    Invocation.of(
        "train", "--task", task, "--pages", pages, "--truth", truth, "--out", model, "--folds", 0);
    Invocation.of("extract", "--task", task, "--model", model, "--out", table, pages);

    assertThat(Files.readAllLines(table).get(0)).endsWith("\"id\",\"Name\",\"House no.\"");
    Invocation scored = Invocation.of("score", "--json", "--truth", truth, "--prediction", table);
    assertThat(scored.json().at("/metrics/soft_f1/value").asDouble()).isEqualTo(1);
    assertThat(scored.err()).contains("pages that its tagger learnt from", "out.csv.jsonl");
  }

  @Test
  void aPerfectTaggerAsksForNoMorePages() {
    assertThat(TrainingReport.morePagesHelp(0.96, 1)).isFalse();
    assertThat(TrainingReport.morePagesHelp(0.88, 0.93)).isTrue();
    assertThat(TrainingReport.morePagesHelp(0.88, 0.885)).isFalse();
  }

  private Path init(Path table) {
    Invocation run =
        Invocation.of("init", "--truth", table, "--pages", pages, folder.resolve("mine"));
    assertThat(run.exit()).as(run.err()).isZero();
    return folder.resolve("mine/schema.json");
  }
}
