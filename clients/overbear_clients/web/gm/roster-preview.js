/**
 * @import { Field } from "../protocol.js"
 * @import { Draft } from "../ui/drafts.js"
 * @typedef {{combatants: Record<string, unknown>[], ignored: string[], notes: string[]}} Roster
 */
import { checkbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { counted, titled } from "../ui/words.js";

/**
 * How a roster was read.
 * @param {Roster} roster
 * @param {Field[]} sheet
 * @param {Draft<boolean>[]} hidden Each row's tick.
 */
export function drawRosterPreview({ combatants, ignored, notes }, sheet, hidden) {
  const columns = [...new Set(combatants.flatMap(Object.keys))].filter(
    (name) => !["id", "hidden", "name"].includes(name),
  );
  const headings = [
    "Name",
    "Hidden",
    ...columns.map((name) => sheet.find((field) => field.name === name)?.label ?? titled(name)),
  ];
  const rows = combatants.map((combatant, index) => {
    const label = html("span", { class: "unseen" }, `Hide ${combatant.name}`);
    const hide = checkbox(label, hidden[index].get(), hidden[index].set);
    const cells = columns.map((name) => html("td", {}, isolated(cellText(combatant[name]))));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, isolated(String(combatant.name))),
      html("td", {}, hide),
      cells,
    );
  });
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((heading) => html("th", { scope: "col" }, heading)),
    ),
  );
  const remarks = [...notes, ...(ignored.length > 0 ? [`Columns left out: ${ignored.join(", ")}.`] : [])];
  return html(
    "div",
    { class: "stack" },
    html("h3", { "aria-live": "polite" }, `Read as ${counted(combatants.length, "combatant")}`),
    html(
      "div",
      { class: "scrolls" },
      html("table", { class: "roster-preview" }, head, html("tbody", {}, rows)),
    ),
    remarks.map((remark) => html("p", { class: "soft" }, isolated(remark))),
  );
}

/** @param {unknown} value */
function cellText(value) {
  return value === true ? "yes" : value === false ? "no" : String(value ?? "");
}
