package org.remblai.cli.local;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.common.home.DiskUse;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "prune",
    description = {
      "Free what no measurement and no open run needs.",
      "That includes models' answers for runs that have ended: opening such a run again may ask the model again."
    },
    footer = {"", "Example:", "  remblai status && remblai prune"})
public final class PruneCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ServerOption server;

  @Override
  public void run() {
    Api api = server.api();
    List<DiskUse> freed =
        Stream.of("ingest", "register")
            .flatMap(
                service ->
                    ((Listing<?>)
                            api.post("storage/" + service + "/prune", Map.of(), Listing.class))
                        .items().stream())
            .map(json -> Json.MAPPER.convertValue(json, DiskUse.class))
            .filter(use -> use.bytes() > 0)
            .toList();
    PrintWriter out = spec.commandLine().getOut();
    if (freed.isEmpty()) {
      out.println("There was nothing to free.");
    }
    freed.forEach(use -> out.println("Freed " + DiskReport.describe(use) + "."));
  }
}
