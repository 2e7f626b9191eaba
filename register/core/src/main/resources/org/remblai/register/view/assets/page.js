// Ties a page's three views together: pointing at a record in one lights it in the others.
// It imports nothing, because a report holds it inline.

/** The range of an element's text between two offsets, which count code points. */
function rangeIn(element, [start, end]) {
  const range = new Range();
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let passed = 0; passed < end && nodes.nextNode(); ) {
    const characters = [...nodes.currentNode.data];
    const index = (offset) => characters.slice(0, offset - passed).join("").length;
    if (start >= passed) range.setStart(nodes.currentNode, index(start));
    range.setEnd(nodes.currentNode, index(end));
    passed += characters.length;
  }
  return range;
}

for (const page of document.querySelectorAll(".page")) {
  const text = page.querySelector(".ocr");

  const light = ({ target }) => {
    const source = target.closest("[data-record], [data-records]");
    const numbers = (element) => (element.dataset.record ?? element.dataset.records).split(" ");
    // A true value that was missed lights its own words, and not those that were predicted.
    const missed = target.closest("[data-missed]")?.dataset.missed;
    const ranges = (text ? (missed?.match(/\d+-\d+/g) ?? []) : []).map((place) => rangeIn(text, place.split("-").map(Number)));
    CSS.highlights?.set("missed", new Highlight(...ranges));
    const wanted = source && missed === undefined ? numbers(source).filter(Boolean) : [];
    for (const element of page.querySelectorAll("[data-record], [data-records]")) {
      element.classList.toggle("lit", element === source || numbers(element).some((number) => wanted.includes(number)));
    }
    const mark = (ranges[0] ?? text?.querySelector(".lit"))?.getBoundingClientRect();
    if (mark && !text.contains(target)) {
      const pane = text.getBoundingClientRect();
      const seen = Math.min(text.clientHeight, innerHeight - pane.top);
      const top = mark.top - pane.top;
      if (top < 0 || top > seen - mark.height) text.scrollTop += top - seen / 3;
    }
  };
  page.addEventListener("mouseover", light);
  page.addEventListener("focusin", light);

  text?.addEventListener("click", () => page.querySelector("tbody.lit")?.focus());

  const map = page.querySelector(".heat svg");
  map?.addEventListener("mousemove", ({ clientX, clientY }) => {
    const cell = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
    const row = map.querySelectorAll(".row")[Math.floor(cell.y)];
    const column = map.querySelectorAll(".column")[Math.floor(cell.x)];
    const quality = row?.dataset.qualities.split(" ")[Math.floor(cell.x)] / 100;
    page.querySelector(".heat output").textContent =
      row && column ? `${quality.toFixed(2)}: ${row.firstChild.data.trim()} against ${column.lastChild.data.trim()}` : "";
  });
}
