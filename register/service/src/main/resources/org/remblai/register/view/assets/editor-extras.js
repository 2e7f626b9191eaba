// Lists the keys that the records hold and the form lacks, since they would enter the truth.
import { count, el } from "./remblai.js";
import { textOf } from "./editor-tree.js";

/** @param remove takes some of the extras out of the records */
export function showExtras(element, extras, remove) {
  const button = (label, some) => el("button", { type: "button", onclick: () => remove(some) }, label);
  const item = (extra) => el("li", {}, extra.record && `Record ${extra.record}, `, el("b", {}, extra.key), `: ${textOf(extra.value)} `, button("Remove", [extra]));
  element.hidden = !extras.length;
  element.replaceChildren(
    el("p", {}, `${count(extras.length, "value")} that the form has no field for will enter the truth too. `, button("Remove all", extras)),
    el("ul", {}, extras.map(item)),
  );
}
