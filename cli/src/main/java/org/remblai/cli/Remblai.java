package org.remblai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import org.remblai.cli.collection.TruthCommand;
import org.remblai.cli.collection.WatchCommand;
import org.remblai.cli.collection.WithdrawCommand;
import org.remblai.cli.extract.CompareCommand;
import org.remblai.cli.extract.ExtractCommand;
import org.remblai.cli.extract.GroundCommand;
import org.remblai.cli.extract.InitCommand;
import org.remblai.cli.extract.TrainCommand;
import org.remblai.cli.local.BackupCommand;
import org.remblai.cli.local.DownCommand;
import org.remblai.cli.local.InstallCommand;
import org.remblai.cli.local.PruneCommand;
import org.remblai.cli.local.RestoreCommand;
import org.remblai.cli.local.StatusCommand;
import org.remblai.cli.local.UpCommand;
import org.remblai.cli.match.MatchCommand;
import org.remblai.cli.measurements.CiteCommand;
import org.remblai.cli.measurements.ExplainCommand;
import org.remblai.cli.measurements.ExportCommand;
import org.remblai.cli.measurements.MeasurementsCommand;
import org.remblai.cli.measurements.VerifyCommand;
import org.remblai.cli.monitor.AlertsCommand;
import org.remblai.cli.monitor.MonitorCommand;
import org.remblai.cli.rank.RankCommand;
import org.remblai.cli.read.OcrCommand;
import org.remblai.cli.read.ReadCommand;
import org.remblai.cli.review.ReviewCommand;
import org.remblai.cli.run.DemoCommand;
import org.remblai.cli.run.FailuresCommand;
import org.remblai.cli.run.RunCommand;
import org.remblai.cli.run.RunsCommand;
import org.remblai.cli.sample.SampleCommand;
import org.remblai.cli.score.ScoreCommand;
import org.remblai.cli.statements.SweepCommand;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.vote.SignalsCommand;
import org.remblai.cli.vote.VoteCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code remblai} command. */
@Command(
    name = "remblai",
    versionProvider = Remblai.Version.class,
    description = "Turns OCR pages into structured records, and measures how good they are.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai demo",
      "  remblai score --truth truth.json --prediction reply.json",
      "  remblai run --task task.yaml --pages ocr/ --truth truth.jsonl",
      "  remblai COMMAND --help"
    })
public final class Remblai {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          OcrCommand.class,
          ReadCommand.class,
          InitCommand.class,
          ExtractCommand.class,
          TrainCommand.class,
          SweepCommand.class,
          GroundCommand.class,
          CompareCommand.class,
          ScoreCommand.class,
          RankCommand.class,
          MatchCommand.class,
          MonitorCommand.class,
          VoteCommand.class,
          SignalsCommand.class,
          UpCommand.class,
          DownCommand.class,
          StatusCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          PruneCommand.class,
          InstallCommand.class,
          RunCommand.class,
          RunsCommand.class,
          FailuresCommand.class,
          AlertsCommand.class,
          WatchCommand.class,
          WithdrawCommand.class,
          TruthCommand.class,
          SampleCommand.class,
          ReviewCommand.class,
          MeasurementsCommand.class,
          ExplainCommand.class,
          CiteCommand.class,
          VerifyCommand.class,
          ExportCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"remblai " + Remblai.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, false, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs one command, with results on {@code out} and progress on {@code err}. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return commands(args)
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setUsageHelpWidth(100)
          .setParameterExceptionHandler(ExitCode::ofUsage)
          .setExecutionExceptionHandler((failure, command, parsed) -> ExitCode.of(failure, command))
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /**
   * Reading every command's options takes longer than most commands do, so only the one that is
   * named is read.
   */
  private static CommandLine commands(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                command ->
                    args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine root = new CommandLine(new Remblai());
    (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
    return root;
  }
}
