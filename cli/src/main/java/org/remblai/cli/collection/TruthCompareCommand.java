package org.remblai.cli.collection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.ingest.protocol.Edit;
import org.remblai.ingest.protocol.TruthChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Show what differs between two versions.")
final class TruthCompareCommand implements Runnable {
  @Mixin ServerOption server;
  @Mixin ListOutput output;

  @Mixin CollectionOption collection;

  @Parameters(index = "0", paramLabel = "FROM", description = "A version's number.")
  int from;

  @Parameters(index = "1", paramLabel = "TO", description = "Another.")
  int to;

  @Override
  public void run() {
    output.print(
        server
            .api()
            .list(collection.route("/truth/%s/changes/%s", from, to), TruthChange.class)
            .flatMap(change -> Edit.of(change).stream())
            .toList(),
        "The two versions are the same.",
        List.of("page", "at", "version " + from, "version " + to),
        edit -> List.of(edit.page(), edit.pointer(), shown(edit.before()), shown(edit.after())));
  }

  private static String shown(@Nullable JsonNode value) {
    return value == null ? "(absent)" : value.toString();
  }
}
