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
 * @param {string[]} names Under which they will join.
 * @param {Field[]} sheet
 * @param {Draft<boolean>[]} hidden Each row's tick.
 */
export function drawRosterPreview({ combatants, ignored, notes }, names, sheet, hidden) {
  const given = new Set(combatants.flatMap(Object.keys));
  const columns = [...new Set([...sheet.map(({ name }) => name), ...given])].filter(
    (name) => given.has(name) && !["id", "hidden", "name"].includes(name),
  );
  const headings = [
    "Name",
    "Hidden",
    ...columns.map((name) => sheet.find((field) => field.name === name)?.label ?? titled(name)),
  ];
  const rows = combatants.map((combatant, index) => {
    const label = html("span", { class: "unseen" }, `Hide ${names[index]}`);
    const hide = checkbox(label, hidden[index].get(), hidden[index].set);
    const cells = columns.map((name) => html("td", {}, isolated(cellText(combatant[name]))));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, isolated(names[index])),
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
  const remarks = [...notes];
  if (combatants.some(({ name }, index) => name !== names[index]))
    remarks.push("A name that is taken gets the next free number.");
  if (ignored.length > 0) remarks.push(`Columns left out: ${ignored.join(", ")}.`);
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
