package org.remblai.cli.terminal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Rows of text in aligned columns. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table row(Object... cells) {
    rows.add(Arrays.stream(cells).map(Words::printable).toList());
    return this;
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size() - 1; column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        line.append(cell).append(" ".repeat(Math.max(0, widths[column] - width(cell)) + 2));
      }
      out.println(line.toString().stripTrailing());
    }
  }

  /** Prints a Markdown table, whose first row is its header. */
  public void printMarkdown(PrintWriter out) {
    for (int row = 0; row < rows.size(); row++) {
      out.println(
          rows.get(row).stream()
              .map(Words::markdown)
              .collect(Collectors.joining(" | ", "| ", " |")));
      if (row == 0) {
        out.println("|---".repeat(rows.get(0).size()) + "|");
      }
    }
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
