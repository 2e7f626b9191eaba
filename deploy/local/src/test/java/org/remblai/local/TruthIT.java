package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.remblai.local.Herbal.document;
import static org.remblai.local.Herbal.fraction;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FourProcesses.Shared.class)
class TruthIT {
  final FourProcesses services;
  final User user;

  TruthIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @Test
  void aTableTakesTheShapeOfTheCollectionAndAStrayIdIsNamed() throws Exception {
    measured("tabled");

    User.Result added =
        user.runs(
            "truth",
            "add",
            "--collection",
            "tabled",
            user.writes("tabled.csv", "id;name\nb;Rue\nb;Sage\nz;Tansy\n"));

    assertThat(added.err()).contains("no page for the truth of z;");
    assertThat(fraction(services.measurement("tabled", 2), "recall")).isEqualTo("2/3");
  }

  @Test
  void truthWhoseRecordsARunWouldMissIsRefusedOrPausesIt() throws Exception {
    String run = measured("misshapen");
    String bare = "{\"id\": \"b\", \"data\": [{\"name\": \"Rue\"}]}";

    User.Result added =
        user.tries("truth", "add", "--collection", "misshapen", user.writes("bare.jsonl", bare));
    assertThat(added.exit()).isEqualTo(2);
    assertThat(added.err()).contains("page b has no \"entries\"", run);

    services.api("POST", "collections/misshapen/truth?mode=replace", bare);
    await().until(() -> services.get("runs/" + run).path("state").asText().equals("paused"));
    assertThat(services.get("measurements?collection=misshapen").path("items")).hasSize(1);
  }

  @Test
  void truthOfOtherPagesReplacesNone() throws Exception {
    measured("mistaken");

    User.Result replaced =
        user.tries(
            "truth",
            "add",
            "--replace",
            "--collection",
            "mistaken",
            user.writes("other.jsonl", document("a_ocr", "Borage")));

    assertThat(replaced.exit()).isEqualTo(2);
    assertThat(replaced.err()).contains("it has \"a_ocr\", and they have \"a\"");
    assertThat(services.get("collections/mistaken").path("truth_version").asInt()).isEqualTo(1);
  }

  @Test
  void aPageThatAnImportLearntFromIsLeftOutAndCounted() throws Exception {
    upload("learnt");
    services.api(
        "POST", "collections/learnt/truth", document("a", "Borage") + document("b", "Sage"));

    Herbal.openRun(
        services,
        "learnt",
        document("a", "Borage").replace("}\n", ", \"learnt\": true}\n") + document("b", "Rue"));

    JsonNode entry = services.measurement("learnt", 1);
    assertThat(fraction(entry, "recall")).isEqualTo("0/1");
    assertThat(entry.at("/scope/corpus/pages/learnt").asInt()).isEqualTo(1);
  }

  /** Two pages, of which the first has truth, in a run that has settled. */
  private String measured(String collection) throws Exception {
    upload(collection);
    services.api("POST", "collections/" + collection + "/truth", document("a", "Borage"));
    String run =
        Herbal.openRun(services, collection, document("a", "Borage") + document("b", "Rue"));
    services.measurement(collection, 1);
    return run;
  }

  private void upload(String collection) throws Exception {
    services.api("PUT", "collections/" + collection + "/files/a.txt", "Borage, 4.");
    services.api("PUT", "collections/" + collection + "/files/b.txt", "Rue, 7.\nSage, 9.");
  }
}
