/**
 * The rows of a table in a form: adding and removing them, and a grid for those that hold only figures.
 *
 * @import { FormField } from "./description.js"
 * @import { Drafts } from "./drafts.js"
 * @import { Editor } from "./plain-editors.js"
 * @typedef {{key: string, place: string, drafts: Drafts, values: Record<string, any> | null}} Row
 *   `values` is null in a row that the reader has added.
 */
import { button, iconButton } from "./controls.js";
import { html } from "./dom.js";
import { inSentence } from "./field-text.js";
import { icon } from "./icons.js";
import { controlOf } from "./plain-editors.js";

/**
 * The rows as they stand in the form. A row's drafts go by its name, so they stay with it if the table changes.
 * @param {Drafts} drafts The table's.
 * @param {Record<string, any>[]} stored
 * @param {string} place
 * @returns {Row[]}
 */
export function rowsOf(drafts, stored, place) {
  const old = stored.map((values, index) => ({ key: `old ${values.name ?? index}`, values }));
  const length = Number(addedCount(drafts).get());
  const added = Array.from({ length }, (_, index) => ({ key: `new ${index}`, values: null }));
  return [...old, ...added]
    .filter(({ key }) => !removed(drafts.of(key)).get())
    .map((row, index) => ({ ...row, drafts: drafts.of(row.key), place: `${place}, row ${index + 1}` }));
}

/**
 * @param {FormField} table
 * @param {Drafts} drafts The table's.
 * @param {Row[]} rows
 * @param {string} [words]
 */
export function drawAddRow({ label, most = Infinity }, drafts, rows, words = `Add to ${inSentence(label)}`) {
  if (rows.length >= most) return html("small", {}, `That is as many as there can be: ${most}.`);
  const add = (/** @type {MouseEvent} */ event) => {
    const [count, table] = [addedCount(drafts), tableOf(event)];
    const key = `new ${count.get()}`;
    count.set(`${Number(count.get()) + 1}`);
    focus(table?.querySelector(`[data-key="${key}"] :is(input, select)`));
  };
  return button([icon("plus"), words], add, { class: "small add-row" });
}

/**
 * @param {Row} row
 * @param {boolean} [compact]
 */
export function drawRemoveRow({ drafts, place }, compact = false) {
  const remove = (/** @type {MouseEvent} */ event) => {
    const table = tableOf(event);
    removed(drafts).set(true);
    focus(table?.querySelector(".add-row"), { preventScroll: true });
  };
  const label = `Remove: ${place}`;
  if (compact) return iconButton("close", label, remove);
  return button("Remove", remove, { class: "small", "aria-label": label });
}

/**
 * A rules table, with a box in each cell.
 * @param {FormField} field
 * @param {Drafts} drafts The table's.
 * @param {Record<string, any>[]} value
 * @param {string} place
 * @returns {Editor}
 */
export function gridEditor(field, drafts, value, place) {
  const { label, about, fields: columns = [] } = field;
  const rows = rowsOf(drafts, value, place);
  const cells = rows.map((row) =>
    columns.map((column) => controlOf(column, row.drafts, row.values?.[column.name] ?? column.default)),
  );
  const drawRow = (/** @type {Row} */ row, /** @type {number} */ index) => {
    const boxes = columns.map(({ label, required }, column) => {
      const named = `${row.place}, ${label}`;
      return html("td", { "data-place": named }, cells[index][column].draw({ required, "aria-label": named }));
    });
    return html("tr", { "data-key": row.key }, boxes, html("td", {}, drawRemoveRow(row, true)));
  };
  const draw = () => {
    const headings = columns.map((column) => html("th", { scope: "col" }, column.label));
    const head = html("thead", {}, html("tr", {}, headings, html("td")));
    const table = html("table", { class: "rules-table" }, head, html("tbody", {}, rows.map(drawRow)));
    return html(
      "details",
      { class: "whole grid", open: !drafts.isEmpty, "data-place": place },
      html("summary", {}, label),
      about && html("small", {}, about),
      html("div", { class: "scrolls" }, table),
      drawAddRow(field, drafts, rows, "Add a row"),
    );
  };
  const read = () => cells.map((row) => Object.fromEntries(row.map((cell, at) => [columns[at].name, cell.read()])));
  return { draw, read };
}

/** @param {Drafts} table */
function addedCount(table) {
  return table.draft("added", "0");
}

/** @param {Drafts} row */
function removed(row) {
  return row.draft("row removed", false);
}

/** @param {MouseEvent} event */
function tableOf(event) {
  return /** @type {Element} */ (event.currentTarget).closest(".cards, .grid");
}

/**
 * @param {Element | null | undefined} control
 * @param {FocusOptions} [options]
 */
function focus(control, options) {
  if (control instanceof HTMLElement) control.focus(options);
}
