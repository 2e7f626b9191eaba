// Lays a page's text out in an element, with its tables as tables. Every character is kept, in
// order, so that a place in the text is a place in one of the text nodes.

/**
 * @param indices the UTF-16 index of each code point, and of the end
 * @returns each text node, with the UTF-16 index at which it starts
 */
export function layOut(element, { text, sheets }, indices) {
  const nodes = [];
  let done = 0;
  const write = (parent, end) => {
    nodes.push({ node: parent.appendChild(document.createTextNode(text.slice(done, end))), start: done });
    done = end;
  };
  element.replaceChildren();
  const cells = sheets.flatMap((sheet) => sheet.blocks ?? []).filter((block) => block.cell && block.lines.length);
  for (const blocks of Map.groupBy(cells, (block) => block.cell.table).values()) {
    write(element, Math.max(done, indices[blocks[0].lines[0][0]]));
    fill(element.appendChild(document.createElement("table")), blocks, (cell, block) => {
      const end = Math.max(done, indices[block.lines.at(-1)[1]]);
      write(cell, end);
      // The tab or line break that follows is shown by the cell's edge.
      write(cell.appendChild(Object.assign(document.createElement("span"), { hidden: true })), Math.min(end + 1, text.length));
    });
  }
  write(element, text.length);
  return nodes;
}

/** Rows and columns in which no cell begins are left out, and empty cells are put in. */
function fill(table, blocks, write) {
  const [rows, columns] = ["row", "column"].map((key) => [...new Set(blocks.map(({ cell }) => cell[key]))].sort((a, b) => a - b));
  const spanned = (numbers, first, span) => numbers.filter((number) => first <= number && number < first + span).length;
  const coveredTo = columns.map(() => 0);
  for (const [number, inRow] of Map.groupBy(blocks, ({ cell }) => cell.row)) {
    const row = table.insertRow();
    let at = 0;
    const padTo = (index) => {
      for (; at < index; at++) if (coveredTo[at] < number) row.insertCell();
    };
    for (const block of inRow) {
      const { column, row_span: rowSpan, column_span: columnSpan, header } = block.cell;
      padTo(columns.indexOf(column));
      const cell = row.appendChild(document.createElement(header ? "th" : "td"));
      cell.rowSpan = rowSpan > 1 ? spanned(rows, number, rowSpan) : 1;
      cell.colSpan = spanned(columns, column, columnSpan);
      coveredTo.fill(number + rowSpan - 1, at, (at += cell.colSpan));
      write(cell, block);
    }
    padTo(columns.length);
  }
}
