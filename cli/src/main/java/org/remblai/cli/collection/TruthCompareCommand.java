package org.remblai.cli.collection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.ingest.protocol.Edit;
import org.remblai.ingest.protocol.TruthChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Show what differs between two versions.")
final class TruthCompareCommand implements Runnable {
  @Mixin ServerOption server;
  @Mixin ListOutput output;

  @Option(
      names = "--collection",
      required = true,
      paramLabel = "NAME",
      description = "The collection.")
  String collection;

  @Parameters(index = "0", paramLabel = "FROM", description = "A version's number.")
  int from;

  @Parameters(index = "1", paramLabel = "TO", description = "Another.")
  int to;

  @Override
  public void run() {
    output.print(
        server
            .api()
            .list(
                Api.route("collections/%s/truth/%s/changes/%s", collection, from, to),
                TruthChange.class)
            .flatMap(change -> Edit.of(change).stream())
            .toList(),
        "The two versions are the same.",
        List.of("page", "at", "version " + from, "version " + to),
        edit -> List.of(edit.page(), edit.pointer(), shown(edit.before()), shown(edit.after())));
  }

  private static String shown(@Nullable JsonNode value) {
    return value == null ? "(absent)" : StringUtils.abbreviate(value.toString(), 70);
  }
}
