package org.remblai.extractor.tagger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.model.DownloadProgress;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.tagger.rule.KnownValues;
import org.remblai.extractor.tagger.rule.Lexicon;
import org.remblai.extractor.tagger.training.Training;
import org.remblai.extractor.tagger.training.TrainingPage;

class TaggerTest {
  private static final Task TASK = Tasks.task(Invented.TASK);
  private static final Tagger TAGGER = Invented.tagger(TASK, Invented.lessons(4));
  private static final TrainingPage UNSEEN = Invented.lesson(9);

  @TempDir Path folder;

  @Test
  void readsNestedInheritedAndRewrittenFieldsOfAnUnseenPage() {
    assertThat(extract(UNSEEN.page(), null).data()).isEqualTo(UNSEEN.truth());
  }

  @Test
  void eachValueHasItsSpanAndItsProbability() {
    Extraction.Extracted result = extract(UNSEEN.page(), null);
    JsonNode span = result.places().path("/entries/3/name");

    assertThat(UNSEEN.page().text().substring(span.path("start").asInt(), span.path("end").asInt()))
        .isEqualTo(UNSEEN.truth().at("/entries/3/name").asText());
    assertThat(result.confidence().get("/entries/3/name")).isBetween(0.5, 1.0);
    assertThat(result.confidence()).containsKey("/year").doesNotContainKey("/entries/3/trade");
  }

  @Test
  void theLastEntryGoesOnOverleaf() {
    Page page = Page.ofText("a", UNSEEN.page().text() + "Morisel, r. Dalorin,");
    JsonNode entries =
        extract(page, Page.ofText("b", "14.\nTaminor, r. Bolisen, 3.")).data().path("entries");

    assertThat(entries).hasSize(9);
    assertThat(entries.at("/8/addresses/0/number").asInt()).isEqualTo(14);
  }

  @Test
  void aBlankPageHasNoRecords() {
    assertThat(extract(Page.ofText("p", ""), null).data().path("entries")).isEmpty();
  }

  @Test
  void knowsAPageByItsTextAndNotByItsName() {
    assertThat(
            extract(Page.ofText("renamed", Invented.lesson(1).page().text() + "\n"), null).learnt())
        .isTrue();
    assertThat(extract(Page.ofText("0001", UNSEEN.page().text()), null).learnt()).isFalse();
  }

  @Test
  void theSameLessonsInAnyOrderGiveTheSameFile() {
    List<TrainingPage> reversed = new ArrayList<>(Invented.lessons(4));
    Collections.reverse(reversed);
    TaggerFile.write(Invented.tagger(TASK, reversed), folder.resolve("again"));

    assertThat(folder.resolve("again")).hasSameBinaryContentAs(saved());
  }

  @Test
  void anInstalledTaggerOutlivesItsFile() throws IOException {
    ModelCatalog catalog = new ModelCatalog(folder.resolve("home"), Map.of(), folder);
    Path file = saved();
    String name = catalog.install(file.toString(), DownloadProgress.SILENT);
    Files.delete(file);
    Model model = catalog.model(name);

    assertThat(Json.tree(model.identity()).at("/learnt/pages").asInt()).isEqualTo(4);
    assertThat(Method.of(TASK).extract(UNSEEN.page(), null, model))
        .isEqualTo(extract(UNSEEN.page(), null));
  }

  @Test
  void aDamagedFileIsRefused() throws IOException {
    Path file = saved();
    byte[] bytes = Files.readAllBytes(file);
    for (int length : List.of(15, 60, bytes.length / 2, bytes.length - 1)) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertThatThrownBy(() -> TaggerFile.read(file, "t")).hasMessageContaining("is damaged");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{\"fields\":[],\"tags\":[null],\"pages\":{},\"usual\":[],\"values\":{},\"seed\":0}",
        "{\"fields\":[],\"tags\":[{\"role\":\"BEGINS\",\"slot\":3}],\"pages\":{},\"usual\":[],\"values\":{},\"seed\":0}"
      })
  void nonsenseUnderARightDigestIsRefused(String manifest) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t"),
            "remblai-tagger 1 sha256:" + Sha256.of(manifest.getBytes(UTF_8)) + "\n" + manifest);

    assertThatThrownBy(() -> TaggerFile.read(file, "t")).hasMessageContaining("is damaged");
  }

  @Test
  void anotherFormatVersionIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("t"), "remblai-tagger 3 x\n");

    assertThatThrownBy(() -> TaggerFile.read(file, "t")).hasMessageContaining("format 3");
  }

  @Test
  void anotherSchemaIsRefusedWithTheFieldsThatDiffer() {
    Method other = Method.of(Tasks.task(Invented.TASK.replace("name:", "surname:")));

    assertThatThrownBy(() -> other.check(TAGGER))
        .hasMessageContainingAll("another schema", "only it has name", "task has surname");
  }

  @Test
  void truthOfOtherPagesIsRefused() {
    List<TrainingPage> shifted =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    new TrainingPage(
                        Invented.lesson(i).page(), null, Invented.lesson(i + 1).truth()))
            .toList();

    assertThatThrownBy(() -> new Training(TASK, shifted, 0))
        .hasMessageContaining("does not belong to these pages");
  }

  @Test
  void oneForeignPageIsLeftOutAndNamed() {
    List<TrainingPage> lessons = new ArrayList<>(Invented.lessons(3));
    lessons.add(new TrainingPage(UNSEEN.page(), null, Invented.lesson(5).truth()));

    assertThat(new Training(TASK, lessons, 0).placement().foreign()).containsExactly("0009");
  }

  @Test
  void tooLittleTruthIsRefused() {
    TrainingPage one =
        new TrainingPage(
            Page.ofText("p", "Morisel, 4."), null, Tasks.yaml("entries: [{name: Morisel}]"));

    assertThatThrownBy(() -> new Training(TASK, List.of(one), 0))
        .hasMessageContaining("too little truth");
  }

  @Test
  void aFieldThatIsNeverPrintedIsNamedAndCanBeLeftOut() {
    List<TrainingPage> lessons = Invented.lessons(3);
    lessons.forEach(lesson -> ((ObjectNode) lesson.truth()).put("year", 2999));

    assertThatThrownBy(() -> new Training(TASK, lessons, 0))
        .hasMessageContaining("the field year never appears");
    assertThat(
            new Training(Tasks.task(Invented.TASK + "  leave-out: [year]"), lessons, 0)
                .placement()
                .unplaced())
        .isEmpty();
  }

  @Test
  void mendingTakesAKnownValueButNeverAnotherNumber() {
    Lexicon lexicon =
        new Lexicon(
            new KnownValues(
                Map.of("12 Harbour Street, Selangor", 2), Map.of(), KnownValues.STRICT));

    assertThat(lexicon.mend("12 Harbonr Street. Selangor"))
        .isEqualTo("12 Harbour Street, Selangor");
    assertThat(lexicon.mend("13 Harbonr Street, Selangor")).startsWith("13 ");
    assertThat(lexicon.mend("Mill Lane")).isEqualTo("Mill Lane");
  }

  private Path saved() {
    TaggerFile.write(TAGGER, folder.resolve("t.tagger"));
    return folder.resolve("t.tagger");
  }

  private static Extraction.Extracted extract(Page page, @Nullable Page next) {
    return (Extraction.Extracted) Method.of(TASK).extract(page, next, TAGGER);
  }
}
