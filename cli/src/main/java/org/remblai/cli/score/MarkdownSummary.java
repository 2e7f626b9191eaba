package org.remblai.cli.score;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.measure.Figures;
import org.remblai.common.scope.Scope;
import org.remblai.register.view.Glossary;

/**
 * A measurement as Markdown, for a pull request.
 *
 * @param failures the gates that failed; null when none was set
 */
record MarkdownSummary(
    Scope scope, Figures figures, @Nullable List<String> failures, List<String> warnings) {
  /**
   * Prints the verdict and the figures to quote, then these tables, and then the rest, folded away.
   */
  void print(PrintWriter out, List<Table> tables, String rest) {
    String verdict = failures == null ? "" : failures.isEmpty() ? ": passed" : ": failed";
    out.println("### Remblai, " + Words.markdown(scope.system().name()) + verdict);
    list(out, Objects.requireNonNullElse(failures, List.of()));
    Table quoted = new Table().row("metric", "value", "95% interval", "meaning");
    figures.metrics().entrySet().stream()
        .limit(2)
        .forEach(
            metric ->
                quoted.row(
                    metric.getKey(),
                    Report.figure(metric.getValue().value()),
                    Report.interval(metric.getValue().interval(), metric.getValue().noInterval()),
                    Glossary.meaning("metric", metric.getKey())));
    table(out, quoted);
    list(out, Stream.concat(figures.caveats().stream(), warnings.stream()).toList());
    tables.forEach(table -> table(out, table));
    out.println("\n<details><summary>All figures, and their scope</summary>\n");

    // Indented, as no text of the user's can end such a block.
    out.print(rest.indent(4));
    out.println("\n</details>");
  }

  private static void table(PrintWriter out, Table table) {
    out.println();
    table.printMarkdown(out);
  }

  private static void list(PrintWriter out, List<String> items) {
    if (!items.isEmpty()) {
      out.println();
      items.forEach(item -> out.println("- " + Words.markdown(item)));
    }
  }
}
