package org.remblai.cli.score;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.terminal.Words;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Metric;
import org.remblai.common.text.Spelling;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option {@code --fail-under}, for any command that prints figures. */
public final class Gates {
  /** The least value of a metric, overall or for one field. */
  record Gate(FigureName name, double least) {}

  /** The sums of a figure are rounded to a billionth. */
  private static final double ROUNDING = 1e-9;

  @Option(
      names = "--fail-under",
      paramLabel = "METRIC=VALUE",
      split = ",",
      converter = Syntax.class,
      description =
          "Exit with 1 if a metric is lower, as in imq=0.9 or, for a field, name.imq=0.9.")
  List<Gate> gates = new ArrayList<>();

  /** Says on {@code err} which gates the figures fail, and returns the exit code. */
  public int check(Figures figures, PrintWriter err) {
    return report(failures(figures), err);
  }

  static int report(List<String> failures, PrintWriter err) {
    failures.forEach(failure -> err.println("remblai: " + Words.printable(failure)));
    return failures.isEmpty() ? ExitCode.DONE : ExitCode.CHECK_FAILED;
  }

  /** A clause for each gate that the figures fail. */
  List<String> failures(Figures figures) {
    List<String> failures = new ArrayList<>();
    for (Gate gate : gates) {
      Double value = value(gate.name(), figures);
      if (value == null) {
        failures.add(gate.name() + " has no value, so it cannot reach " + gate.least());
      } else if (value < gate.least() - ROUNDING) {
        failures.add(gate.name() + " is " + shown(value, gate.least()) + ", under " + gate.least());
      }
    }
    return failures;
  }

  boolean has(Metric metric) {
    return gates.stream().anyMatch(gate -> gate.name().metric().equals(metric.key()));
  }

  boolean isEmpty() {
    return gates.isEmpty();
  }

  private static String shown(double value, double least) {
    return Report.figure(value).equals(Report.figure(least))
        ? Double.toString(value)
        : Report.figure(value);
  }

  private static @Nullable Double value(FigureName gate, Figures figures) {
    if (gate.field() != null
        && !figures.fields().isEmpty()
        && !figures.fields().containsKey(gate.field())) {
      throw new BadInputException(
          "--fail-under %s names no compared field; %s"
              .formatted(
                  gate, Spelling.suggest(String.valueOf(gate.field()), figures.fields().keySet())));
    }
    return gate.value(figures);
  }

  /** Reads a gate, so that a mistake in it shows before any work is done. */
  static final class Syntax implements ITypeConverter<Gate> {
    private static final Pattern GATE =
        Pattern.compile("(?:(.+)\\.)?(\\w+)=(0?\\.\\d+|[01]|1\\.0*)");

    @Override
    public Gate convert(String written) {
      Matcher gate = GATE.matcher(written);
      if (!gate.matches()) {
        throw new TypeConversionException(
            "\"" + written + "\" is not a metric and a value from 0 to 1, as in imq=0.9");
      }
      Set<Metric> known =
          gate.group(1) == null
              ? EnumSet.range(Metric.SOFT_F1, Metric.PRECISION)
              : EnumSet.of(Metric.SOFT_F1, Metric.IMQ, Metric.SOFT_PRECISION, Metric.EXACT);
      if (gate.group(1) == null) {
        known.add(Metric.ANLS_STAR);
      }
      List<String> metrics = known.stream().map(Metric::key).toList();
      if (!metrics.contains(gate.group(2))) {
        throw new TypeConversionException(
            "\"" + gate.group(2) + "\" is none of " + String.join(", ", metrics));
      }
      return new Gate(
          new FigureName(gate.group(1), gate.group(2)), Double.parseDouble(gate.group(3)));
    }
  }
}
