// Ties a page's three views together: pointing at a record in one lights it in the others.
// It imports nothing, because a report holds it inline.

for (const page of document.querySelectorAll(".page")) {
  const text = page.querySelector(".ocr");

  const light = ({ target }) => {
    const source = target.closest("[data-record], [data-records]");
    const numbers = (element) => (element.dataset.record ?? element.dataset.records).split(" ");
    const wanted = source ? numbers(source).filter(Boolean) : [];
    for (const element of page.querySelectorAll("[data-record], [data-records]")) {
      element.classList.toggle("lit", element === source || numbers(element).some((number) => wanted.includes(number)));
    }
    const mark = text?.querySelector(".lit");
    if (mark && !text.contains(target)) {
      const seen = Math.min(text.clientHeight, innerHeight - text.getBoundingClientRect().top);
      const top = mark.offsetTop - text.scrollTop;
      if (top < 0 || top > seen - mark.offsetHeight) text.scrollTop = mark.offsetTop - seen / 3;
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
