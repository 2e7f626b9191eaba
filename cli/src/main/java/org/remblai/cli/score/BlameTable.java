package org.remblai.cli.score;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Predicate;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.measure.Blame;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.Owner;

/** Prints whose fault the losses of a measurement are. */
final class BlameTable {
  private BlameTable() {}

  static void print(PrintWriter out, List<Blame> blame) {
    String metric = blame.get(0).metric();
    Table table = new Table().row("owed to", "kind", "count", metric + " if mended (upper bound)");
    for (Blame row : blame) {
      String gain = row.gain() == null ? "" : " (+" + Report.figure(row.gain()) + ")";
      table.row(row.owner(), row.kind(), row.count(), Report.figure(row.upperBound()) + gain);
    }
    table.print(out);
    long all = count(blame, owner -> true);
    long measuring = count(blame, Owner::measures);
    boolean statements = metric.equals(Metric.RECALL_INCLUSION.key());
    out.printf(
        "%s: %d owed to the truth or the instrument, %d real. Bounds do not add up.%n",
        statements ? all + (all == 1 ? " miss" : " misses") : Words.count(all, "difference"),
        measuring,
        all - measuring);
    if (count(blame, Owner.TRUTH::equals) > 0) {
      out.println("What is owed to the truth is a suspect to check, not a verdict.");
    }
  }

  private static long count(List<Blame> blame, Predicate<Owner> owner) {
    return blame.stream().filter(row -> owner.test(row.owner())).mapToLong(Blame::count).sum();
  }
}
