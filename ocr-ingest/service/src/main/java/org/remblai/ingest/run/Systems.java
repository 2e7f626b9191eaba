package org.remblai.ingest.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Calibration;
import org.remblai.aligner.voting.Voting;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.panel.Panel;
import org.remblai.extractor.panel.Voter;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.store.StoredSet;

/** Says what the system of a run is, for its scope. */
final class Systems {
  private Systems() {}

  /** It refuses a request whose task, imports or calibration cannot make a system. */
  static Scope.MeasuredSystem of(RunRequest request, Task task) {
    if (request.stream()) {
      return Scope.MeasuredSystem.ofImport(request.system(), SetDigest.EMPTY);
    }
    String imported = request.imported();
    if (imported != null) {
      return Scope.MeasuredSystem.ofImport(
          request.system(), SetDigest.parse(StoredSet.imported(imported).digest));
    }
    JsonNode method =
        request.model() == null ? panel(task, request.calibration()) : Method.of(task).describe();
    return new Scope.MeasuredSystem(request.system(), null, method, List.of());
  }

  private static JsonNode panel(Task task, @Nullable JsonNode calibration) {
    Panel panel = Panel.of(task);
    ObjectNode description = panel.describe().deepCopy();
    for (Voter voter : panel.voters()) {
      ObjectNode member = (ObjectNode) description.path("voters").path(voter.name());
      if (voter instanceof Voter.Asked asked) {
        member.put("model", asked.model());
      } else if (voter instanceof Voter.Imported imported) {
        member.put("import", StoredSet.imported(imported.path()).digest);
      }
    }
    ObjectNode method = Json.object().put("strategy", "panel");
    method.set("panel", description);
    Calibration fitted = calibration == null ? null : Calibration.fromJson(calibration);
    Voting.of(task, fitted);
    if (fitted != null) {
      fitted.checkVoters(panel.voters().stream().map(Voter::name).toList());
      method
          .putObject("calibration")
          .put("digest", fitted.digest())
          .put("pages", fitted.pages().size());
    }
    return method;
  }
}
