package org.remblai.common.document;

import java.util.List;

/** A row of a table that is not empty, with the number by which its user finds it. */
record SheetRow(long line, List<String> cells) {
  long filled() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }
}
