package org.remblai.cli.measurements;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import picocli.CommandLine.Option;

/** The options that narrow a listing of measurements. */
final class Selection {
  @Option(names = "--collection", paramLabel = "NAME", description = "Only this collection's.")
  @Nullable String collection;

  @Option(
      names = "--task",
      paramLabel = "NAME",
      description = "Only those of the task with this name.")
  @Nullable String task;

  @Option(names = "--system", paramLabel = "NAME", description = "Only this system's.")
  @Nullable String system;

  @Option(names = "--run", paramLabel = "RUN", description = "Only this run's.")
  @Nullable String run;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "current, unreplayed, superseded, outdated-truth, diagnostic or corrected.")
  @Nullable String status;

  boolean narrows() {
    return !route("").isEmpty();
  }

  String route(String path) {
    StringBuilder route = new StringBuilder(path);
    BiConsumer<String, @Nullable String> add =
        (key, value) -> {
          if (value != null) {
            route.append(route.indexOf("?") < 0 ? '?' : '&').append(Api.route(key + "=%s", value));
          }
        };
    add.accept("collection", collection);
    add.accept("task", task);
    add.accept("system", system);
    add.accept("run", run);
    add.accept("status", status);
    return route.toString();
  }
}
