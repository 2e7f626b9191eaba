package org.remblai.cli.monitor;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.register.monitor.RunAlert;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code remblai alerts}. */
@Command(
    name = "alerts",
    description = "List the alerts that runs have raised and nobody has acknowledged.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  remblai alerts", "  remblai alerts --acknowledge 3"})
public final class AlertsCommand implements Runnable {
  @Option(names = "--all", description = "Also those that were acknowledged.")
  boolean all;

  @Option(names = "--run", paramLabel = "ID", description = "Only those of this run.")
  @Nullable String run;

  @Option(names = "--acknowledge", paramLabel = "ID", description = "Say that this one was seen.")
  @Nullable Long acknowledged;

  @Mixin ListOutput output;
  @Mixin ServerOption server;

  @Override
  public void run() {
    Api api = server.api();
    Stream<RunAlert> alerts =
        acknowledged != null
            ? Stream.of(
                api.post(
                    Api.route("alerts/%s/acknowledge", acknowledged), Map.of(), RunAlert.class))
            : api.list(
                Api.route("alerts?open=%s", !all) + (run == null ? "" : Api.route("&run=%s", run)),
                RunAlert.class);
    output.print(
        alerts.toList(),
        all ? "No alert." : "No alert is open; --all also lists those that were acknowledged.",
        List.of("id", "date", "run", "collection", "state", "what changed"),
        one ->
            List.of(
                one.id(),
                one.date(),
                one.run(),
                one.collection(),
                one.acknowledged() == null ? "open" : "acknowledged",
                one.alert().sentence()));
  }
}
