package org.remblai.cli.terminal;

import java.util.List;
import java.util.function.Function;
import org.remblai.common.json.Json;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a list as a table, or as a JSON array. */
public final class ListOutput {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  public boolean json() {
    return json;
  }

  /**
   * Prints the items.
   *
   * @param none said on standard error in place of an empty table
   */
  public <T> void print(
      List<T> items, String none, List<String> heading, Function<T, List<?>> row) {
    if (json) {
      spec.commandLine().getOut().println(Json.tree(items).toPrettyString());
    } else if (items.isEmpty()) {
      spec.commandLine().getErr().println(none);
    } else {
      Table table = new Table().row(heading.toArray());
      items.forEach(item -> table.row(row.apply(item).toArray()));
      table.print(spec.commandLine().getOut());
    }
  }
}
