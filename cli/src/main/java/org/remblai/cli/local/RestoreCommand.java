package org.remblai.cli.local;

import java.nio.file.Files;
import java.nio.file.Path;
import org.remblai.cli.server.Deployment;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.home.Home;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "restore",
    description = "Fill a new local deployment from a backup. A home that holds data is refused.",
    footer = {
      "",
      "Example:",
      "  export REMBLAI_HOME=/data/restored",
      "  remblai restore remblai.zip && remblai up && remblai verify"
    })
public final class RestoreCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "What `remblai backup` wrote, in this release or an earlier one.")
  Path file;

  @Override
  public void run() {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + " is no file; give one that `remblai backup` wrote");
    }
    Deployment.ofUser().maintain("restore", file.toAbsolutePath());
    spec.commandLine()
        .getErr()
        .println("Restored in " + Home.folder() + "; start it with `remblai up`.");
  }
}
