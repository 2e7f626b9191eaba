package org.remblai.cli.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;
import org.remblai.ingest.protocol.RunStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "runs",
    description = "List the runs with their progress, or pause, resume or cancel one.",
    footer = {"", "Examples:", "  remblai runs", "  remblai runs pause 3f9a1c0b72de"})
public final class RunsCommand implements Runnable {
  enum Action {
    LIST,
    PAUSE,
    RESUME,
    CANCEL,
    RESEND
  }

  @Mixin ServerOption server;
  @Mixin ListOutput output;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description =
          "list (the default), pause, resume, cancel, or resend for a run that has ended and yet does not settle.")
  Action action = Action.LIST;

  @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "The run's id.")
  @Nullable String run;

  @Override
  public void run() {
    if (run == null && action != Action.LIST) {
      throw new BadInputException(
          "`runs " + Settings.spelling(action) + "` needs a run; take its id from `remblai runs`");
    }
    Api api = server.api();
    if (run == null) {
      show(api.list("runs", RunStatus.class).toList());
      return;
    }
    switch (action) {
      case LIST -> show(List.of(api.get(Api.route("runs/%s", run), RunStatus.class)));
      case PAUSE, RESUME, CANCEL, RESEND ->
          show(
              List.of(
                  api.post(
                      Api.route("runs/%s/%s", run, Settings.spelling(action)),
                      Map.of(),
                      RunStatus.class)));
    }
  }

  private void show(List<RunStatus> runs) {
    output.print(
        runs,
        "There is no run yet; open one with `remblai run`.",
        List.of("run", "state", "collection", "task", "system", "failed", "progress"),
        run ->
            List.of(
                run.id(),
                run.state(),
                run.collection(),
                run.task(),
                run.system(),
                run.pages().failed(),
                RunWait.progress(run)));
  }
}
