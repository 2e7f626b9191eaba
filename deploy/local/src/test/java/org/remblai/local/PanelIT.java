package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.local.Herbal.document;
import static org.remblai.local.Herbal.fraction;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FourProcesses.Shared.class)
class PanelIT {
  final FourProcesses services;
  final User user;

  PanelIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @Test
  void aPanelIsMeasuredAsOneSystemAndACalibrationCostsNoModelCall() throws Exception {
    user.writes("voted/a.txt", "Borage");
    user.writes("voted/b.txt", "Rue");
    user.writes("voted/c.txt", "Sage");
    user.writes(
        "herbal/careful.jsonl",
        document("a", "Borage") + document("b", "Rue") + document("c", "Sage"));
    user.writes("herbal/hasty.jsonl", document("a", "Forage") + document("b", "Rue", "Tansy"));
    Path task =
        user.writes(
            "herbal/panel.yaml",
            Files.readString(Herbal.extractionTask(user))
                + "panel: {voters: [none, {import: careful.jsonl}, {import: hasty.jsonl}]}");
    Path truth =
        user.writes(
            "voted.jsonl", document("a", "Borage") + document("b", "Rue") + document("c", "Sage"));

    JsonNode raw =
        user.runs("run", "--json", "--task", task, "--pages", "voted", "--truth", truth).json();

    assertThat(fraction(raw, "precision")).isEqualTo("3/3");
    assertThat(raw.at("/scope/system/method/panel/voters").fieldNames())
        .toIterable()
        .containsExactly("none", "careful", "hasty");
    assertThat(raw.path("scope").toString()).doesNotContain(".jsonl");

    user.runs(
        "extract",
        "--task",
        Herbal.extractionTask(user),
        "--model",
        "none",
        "--out",
        "none.jsonl",
        "voted");
    user.runs(
        "vote",
        "--task",
        task,
        "--fit-truth",
        user.writes("fit.jsonl", document("a", "Borage")),
        "--save-calibration",
        "herbal.calibration",
        "--out",
        "consensus.jsonl",
        "none.jsonl",
        "herbal/careful.jsonl",
        "herbal/hasty.jsonl");
    JsonNode weighed =
        user.runs(
                "run",
                "--json",
                "--task",
                task,
                "--pages",
                "voted",
                "--calibration",
                "herbal.calibration")
            .json();

    assertThat(fraction(weighed, "precision")).isEqualTo("2/2");
    assertThat(weighed.at("/scope/corpus/pages/learnt").asInt()).isEqualTo(1);
    assertThat(weighed.at("/scope/system/method/calibration/pages").asInt()).isEqualTo(1);
    assertThat(services.requests("voted")).hasSize(3);
  }
}
