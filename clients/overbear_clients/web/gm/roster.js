/**
 * Adding combatants: a whole roster with a preview of how it was read, or one by hand.
 *
 * @import { Table } from "../play/table.js"
 * @import { Field } from "../protocol.js"
 * @typedef {{combatants: Record<string, unknown>[], ignored: string[], notes: string[]}} Roster
 */
import { button, checkbox, labelled } from "../ui/controls.js";
import { form, openDialog } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";
import { readBase64 } from "../ui/files.js";
import { reasonOf } from "../ui/notices.js";
import { counted, titled } from "../ui/words.js";

const TYPING_PAUSE_MS = 350;
const EXAMPLE = "Name, Side, HP, Weight, STR\nCaitlyn, Party, 17, 160, 17\nThug x4, Foes, 8, 180, 12";

/**
 * Lets the GM drop a roster anywhere on the page.
 * @param {Table} table
 */
export function acceptDroppedRosters(table) {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    openAddCombatants(table, file);
  });
}

/**
 * @param {Table} table
 * @param {File} [file]
 */
export function openAddCombatants(table, file) {
  const add = async (/** @type {object[]} */ combatants) => {
    await table.session.command({ do: "add", combatants });
    dialog.close();
  };
  const ways = [
    { label: "From a list", pane: rosterForm(table, add, file) },
    { label: "One at a time", pane: sheetForm(table, add) },
  ];
  const tabs = html("div", { class: "verbs" });
  const choose = (/** @type {HTMLElement} */ chosen) => {
    for (const { pane } of ways) pane.hidden = pane !== chosen;
    render(
      tabs,
      ways.map(({ label, pane }) => button(label, () => choose(pane), { "aria-pressed": pane === chosen })),
    );
    chosen.querySelector("label")?.focus();
  };
  const dialog = openDialog("Add combatants", [tabs, ...ways.map(({ pane }) => pane)], { wide: true });
  choose(ways[0].pane);
}

/**
 * @param {Table} table
 * @param {(combatants: object[]) => Promise<void>} add
 */
function sheetForm({ ruleSet }, add) {
  const fields = ruleSet?.sheet ?? [];
  const needed = fieldsEditor(fields.filter(({ required }) => required));
  const optional = fieldsEditor(fields.filter(({ required }) => !required));
  const content = [needed.element, html("h3", { class: "eyebrow" }, "Optional"), optional.element];
  return form(content, "Add", () => add([{ ...needed.changes(), ...optional.changes() }]));
}

/**
 * @param {Table} table
 * @param {(combatants: object[]) => Promise<void>} add
 * @param {File} [dropped]
 */
function rosterForm({ session, ruleSet }, add, dropped) {
  const text = html("textarea", {
    class: "pasted",
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    placeholder: EXAMPLE,
  });
  const picker = html("input", { type: "file" });
  // A GM's sheets seldom have a column for the side: he pastes the party, and then whoever they meet.
  const likelySide = Object.keys(session.view.combatants).length === 0 ? "party" : "foes";
  const side = html("input", { value: likelySide, dir: "auto", autocomplete: "off" });
  const preview = html("div", { class: "stack" });
  /** @type {File | undefined} Stands in for the text, until there is text again. */
  let file = dropped;
  /** @type {Promise<Roster | null> | null} The latest reading, which is null if it failed. */
  let latest = null;
  let pause = 0;

  const request = async () => {
    const source = file ? { data: await readBase64(file) } : { text: text.value };
    return session.request("roster", { ...source, side: side.value.trim() || undefined });
  };
  const read = () => {
    clearTimeout(pause);
    const show = (/** @type {Element} */ outcome) => reading === latest && preview.replaceChildren(outcome);
    /** @type {Promise<Roster | null>} */
    const reading = request().then(
      (roster) => {
        show(drawPreview(roster, ruleSet ? [...ruleSet.sheet, ...ruleSet.figures] : []));
        return roster;
      },
      (error) => {
        show(html("p", { class: "problem", role: "alert" }, reasonOf(error)));
        return null;
      },
    );
    return (latest = reading);
  };
  const readSoon = () => {
    clearTimeout(pause);
    latest = null;
    if (file || text.value.trim()) pause = setTimeout(read, TYPING_PAUSE_MS);
    else preview.replaceChildren();
  };
  side.oninput = readSoon;
  text.oninput = () => {
    file = undefined;
    picker.value = "";
    readSoon();
  };
  picker.onchange = () => {
    file = picker.files?.[0];
    text.value = "";
    readSoon();
  };
  if (dropped) read();

  const addAll = async () => {
    if (!file && !text.value.trim()) throw new Error("Paste a list or choose a file first.");
    const roster = await (latest ?? read());
    if (roster) await add(roster.combatants);
  };
  const content = [
    labelled(
      "Paste a list",
      text,
      "Cells from a spreadsheet, CSV, a Markdown table or JSON. The first row names the columns.",
    ),
    html(
      "div",
      { class: "halves" },
      labelled("Or choose or drop a file", picker),
      labelled("Side, where the list gives none", side),
    ),
    preview,
  ];
  return form(content, "Add them all", addAll);
}

/**
 * How a roster was read. Ticking a row marks that combatant in `roster` as hidden.
 * @param {Roster} roster
 * @param {Field[]} sheet
 */
function drawPreview({ combatants, ignored, notes }, sheet) {
  const columns = [...new Set(combatants.flatMap(Object.keys))].filter(
    (name) => !["id", "hidden", "name"].includes(name),
  );
  const headings = [
    "Name",
    "Hidden",
    ...columns.map((name) => sheet.find((field) => field.name === name)?.label ?? titled(name)),
  ];
  const rows = combatants.map((combatant) => {
    const label = html("span", { class: "unseen" }, `Hide ${combatant.name}`);
    const hide = checkbox(label, combatant.hidden === true, (hidden) => Object.assign(combatant, { hidden }));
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
