package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.testing.Checkout;

/** Pages that arrive under the ids of others. */
@ExtendWith(FourProcesses.Shared.class)
class ReplacingIT {
  private static final String FIRST = "Borage, 4.\nSweet cicely, 7.\nLovage, 31.";
  private static final String SECOND = "Quince, 208.\nMedlar, 115.\nDamson plum, 96.";
  private static final String CHANGED = "/scope/truth/provenance/changed_since_truth";

  final FourProcesses services;

  ReplacingIT(FourProcesses services) {
    this.services = services;
  }

  @Test
  void anotherVolumeIsQuestionedAtATerminalAndOwnedUpToInTheFigure() throws Exception {
    User user = services.user;
    user.writes("volumes/one/leaves/1.txt", FIRST);
    user.writes("volumes/two/leaves/1.txt", SECOND);
    user.writes("volumes/task.json", Herbal.COMPARE);
    user.writes("volumes/truth.jsonl", Herbal.document("1", "Borage"));
    String run =
        "run --task volumes/task.json --truth volumes/truth.jsonl --prediction volumes/truth.jsonl --pages volumes/%s/leaves";
    user.runs((Object[]) run.formatted("one").split(" "));

    assertThat(atATerminal(run.formatted("two"), "n"))
        .contains("would replace 1 page of collection leaves (1)", "were not replaced");
    assertThat(send("leaves", "1.txt", FIRST).path("unchanged").asInt()).isOne();

    User.Result script = user.runs((Object[]) run.formatted("two").split(" "));
    assertThat(script.err()).contains("unrelated text has replaced 1 page of collection leaves");
    assertThat(script.out()).contains("1 page has changed beyond recognition since its truth");

    // New OCR of the wrong page is still the wrong page.
    assertThat(send("leaves", "1.txt", SECOND.replace("Quince", "Quinoe")).path("notes")).isEmpty();
    assertThat(services.measurement("leaves", 3).at(CHANGED).asInt()).isOne();

    assertThat(atATerminal(run.formatted("one"), "y"))
        .contains("1 changed", "is in the ledger")
        .doesNotContain("beyond recognition");
  }

  @Test
  void aSecondFileThatDiffersOnlyByANumberedEndingIsRefused() throws Exception {
    send("endings", "scan.001", FIRST);

    JsonNode second = send("endings", "scan.002", SECOND);

    assertThat(second.at("/refused/0/message").asText())
        .startsWith("scan.001 and scan.002 would both have the id scan;");
    assertThat(send("endings", "scan.001", FIRST).path("unchanged").asInt()).isOne();
    assertThat(send("endings", "scan.txt", FIRST + " Rue, 9.").path("changed").asInt()).isOne();
  }

  private JsonNode send(String collection, String name, String text) throws Exception {
    return services.api("PUT", "collections/" + collection + "/files/" + name, text);
  }

  /** All that the command shows on a pseudo-terminal, which util-linux's script provides. */
  private String atATerminal(String arguments, String answer) throws Exception {
    ProcessBuilder builder =
        services.user.process(List.of("script", "-qc", "\"$LAUNCHER\" " + arguments, "/dev/null"));
    builder.environment().put("LAUNCHER", Checkout.file("remblai").toString());
    Process process = builder.redirectErrorStream(true).start();
    try (OutputStream keys = process.getOutputStream()) {
      keys.write((answer + "\n").getBytes(UTF_8));
      keys.flush();
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
