package org.remblai.cli.terminal;

import java.util.List;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The exit codes, and the one place where a failure becomes a sentence. */
public final class ExitCode {
  public static final int DONE = 0;
  public static final int CHECK_FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int UNREACHABLE = 3;

  private ExitCode() {}

  public static int of(Exception failure, CommandLine command) throws Exception {
    if (!(failure instanceof BadInputException || failure instanceof UnreachableException)) {
      throw failure;
    }
    command.getErr().println("remblai: " + failure.getMessage());
    return failure instanceof BadInputException ? BAD_INPUT : UNREACHABLE;
  }

  @SuppressWarnings("unused") // picocli's handler is given the arguments
  public static int ofUsage(ParameterException failure, String[] args) {
    CommandLine command = failure.getCommandLine();
    if (args.length == 0) {
      command.usage(command.getErr());
      return BAD_INPUT;
    }
    String name = command.getCommandSpec().qualifiedName();
    // The value of a misspelt option is taken for a parameter, whose complaint would hide the
    // cause.
    List<String> unknown =
        command.getUnmatchedArguments().stream().filter(word -> word.startsWith("--")).toList();
    ParameterException cause =
        unknown.isEmpty() ? failure : new UnmatchedArgumentException(command, unknown);
    command.getErr().println("remblai: " + plainly(cause) + "; see `" + name + " --help`");
    UnmatchedArgumentException.printSuggestions(cause, command.getErr());
    return BAD_INPUT;
  }

  private static String plainly(ParameterException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("positional parameter at index \\S+ \\((.+?)\\)", "$1")
        .replaceFirst("is not (an int|a long)$", "is not a whole number")
        .replaceFirst("is not a double$", "is not a number");
  }
}
