package org.remblai.cli.local;

import org.remblai.cli.server.Api;
import org.remblai.cli.server.Health;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.home.Home;
import org.remblai.common.home.LocalFolder;
import org.remblai.ingest.protocol.CollectionSummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description =
        "Say whether the services are up, what they hold, and what takes the disk. Exit with 3 if they are not.",
    footer = {
      "",
      "Examples:",
      "  remblai status",
      "  remblai status --server http://127.0.0.1:8470"
    })
public final class StatusCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ServerOption server;

  @Override
  public void run() {
    Api api = server.api();
    Table table = new Table().row("up", api.origin());
    if (server.local()) {
      LocalFolder folder = LocalFolder.ofUser();
      folder
          .running()
          .ifPresent(
              address ->
                  table
                      .row("process", address.pid())
                      .row("kafka", String.valueOf(address.kafka())));
      table.row("home", Home.folder()).row("log", folder.log());
    }
    Health health = api.health();
    health.servers().forEach(check -> table.row(check.part(), check.up() ? "up" : "down"));
    if (!health.up()) {

      table.print(spec.commandLine().getOut());
      health.require("see their log");
    }
    api.list("collections", CollectionSummary.class)
        .forEach(collection -> table.row("collection", describe(collection)));
    DiskReport.of(api, server.local()).forEach(use -> table.row("disk", DiskReport.describe(use)));
    table.print(spec.commandLine().getOut());
  }

  private static String describe(CollectionSummary collection) {
    Integer truth = collection.truthVersion();
    return "%s: %s, %s"
        .formatted(
            collection.name(),
            Words.count(collection.pages(), "page"),
            truth == null ? "no truth" : "truth version " + truth);
  }
}
