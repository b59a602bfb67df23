/**
 * Forms made from a rule set's description of its sheets and options.
 *
 * @import { Field } from "../protocol.js"
 * @typedef {{element: HTMLElement, read: () => unknown}} Editor
 */
import { labelled } from "./controls.js";
import { html } from "./dom.js";
import { titled } from "./words.js";

/**
 * @param {readonly Field[]} fields
 * @param {Record<string, unknown>} [values] In place of the defaults.
 * @returns {{element: HTMLElement, changes: () => Record<string, unknown>}} `changes` has what the reader altered.
 */
export function fieldsEditor(fields, values = {}) {
  const editors = fields.map((field) => {
    const editor = editorOf(field, values[field.name] ?? field.default);
    return { ...editor, name: field.name, kind: field.kind, initial: JSON.stringify(editor.read()) };
  });
  const changed = () => editors.filter(({ read, initial }) => JSON.stringify(read()) !== initial);
  const where = (/** @type {(kind: Field["kind"]) => boolean} */ wanted) =>
    editors.filter(({ kind }) => wanted(kind)).map(({ element }) => element);
  const flags = where((kind) => kind === "flag");
  const parts = [
    where((kind) => kind !== "flag" && kind !== "table"),
    flags.length > 0 && html("div", { class: "whole flags" }, flags),
    where((kind) => kind === "table"),
  ];
  return {
    element: html("div", { class: "fields" }, parts),
    changes: () => Object.fromEntries(changed().map(({ name, read }) => [name, read()])),
  };
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @returns {Editor}
 */
function editorOf({ label, kind, required, choices = [], min, max, about, default: usual }, value) {
  /** @type {(control: Element, read: () => unknown) => Editor} */
  const editor = (control, read) => ({ element: labelled(label, control, about), read });
  const text = typeof value === "object" ? "" : String(value ?? "");
  switch (kind) {
    case "flag": {
      const box = html("input", { type: "checkbox", checked: value === true });
      const check = html("label", { class: "check" }, box, label);
      return {
        element: html("div", { class: "field flag" }, check, about && html("small", {}, about)),
        read: () => box.checked,
      };
    }
    case "choice": {
      const options = choices.map((choice) =>
        html("option", { selected: choice === value }, titled(`${choice}`)),
      );
      const select = html("select", {}, options);
      return editor(select, () => choices[select.selectedIndex]);
    }
    case "integer":
    case "number": {
      const input = html("input", {
        type: "number",
        step: kind === "number" ? "any" : 1,
        min,
        max,
        required,
        value: text,
      });
      return editor(input, () => (input.value === "" ? null : input.valueAsNumber));
    }
    case "list": {
      const items = Array.isArray(value) ? value : [];
      const input = html("input", { value: items.join(", "), placeholder: "Separated by commas" });
      return editor(input, () =>
        (input.value.match(/[^\s,]+/g) ?? []).map((item) =>
          typeof items[0] === "number" ? Number(item) : item,
        ),
      );
    }
    case "table": {
      const table = tableEditor(label, value);
      const scroller = html("div", { class: "scrolls" }, table.element);
      const parts = [html("summary", {}, label), about && html("small", {}, about), scroller];
      return { element: html("details", { class: "whole" }, parts), read: table.read };
    }
    default: {
      const input = html("input", { required, value: text, dir: "auto", autocomplete: "off" });
      // A field such as `attacks` holds a number, or else text such as "3/2".
      const isNumber = () => typeof usual === "number" && /^\s*-?\d+\s*$/.test(input.value);
      return editor(input, () => (isNumber() ? Number(input.value) : input.value.trim() || null));
    }
  }
}

/**
 * An input for each cell of a rules table: a list of rows, or figures by name.
 * @param {string} label
 * @param {any} value
 * @returns {Editor}
 */
function tableEditor(label, value) {
  const isList = Array.isArray(value);
  /** @type {Record<string, unknown>[]} */
  const rows = isList ? value : [value ?? {}];
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row, index) =>
    columns.map((column) => cellEditor(`${label}, row ${index + 1}, ${titled(column)}`, row[column])),
  );
  const head = html(
    "tr",
    {},
    columns.map((column) => html("th", { scope: "col" }, titled(column))),
  );
  const body = cells.map((row) =>
    html(
      "tr",
      {},
      row.map(({ element }) => html("td", {}, element)),
    ),
  );
  const read = () => {
    const filled = cells.map((row) =>
      Object.fromEntries(row.map((cell, index) => [columns[index], cell.read()])),
    );
    return isList ? filled : filled[0];
  };
  return {
    element: html("table", { class: "rules-table" }, html("thead", {}, head), html("tbody", {}, body)),
    read,
  };
}

/**
 * @param {string} label
 * @param {unknown} value
 * @returns {Editor}
 */
function cellEditor(label, value) {
  if (typeof value === "boolean") {
    const box = html("input", { type: "checkbox", checked: value, "aria-label": label });
    return { element: box, read: () => box.checked };
  }
  const isText = typeof value === "string";
  const input = html("input", {
    type: isText ? "text" : "number",
    value: String(value ?? ""),
    "aria-label": label,
  });
  return {
    element: input,
    read: () => (isText ? input.value : input.value === "" ? null : input.valueAsNumber),
  };
}
