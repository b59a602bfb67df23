/**
 * Forms made from a rule set's description of its sheets and options.
 *
 * @import { Field } from "../protocol.js"
 * @typedef {{draw: () => Node, read: () => unknown}} Editor
 */
import { checkbox, dropdown, labelled, textbox } from "./controls.js";
import { html, render } from "./dom.js";
import { Drafts } from "./drafts.js";
import { titled } from "./words.js";

/**
 * @param {readonly Field[]} fields
 * @param {Drafts} drafts
 * @param {Record<string, unknown>} [values] In place of the defaults.
 */
export function drawFields(fields, drafts, values = {}) {
  const where = (/** @type {(kind: Field["kind"]) => boolean} */ wanted) =>
    fields.filter(({ kind }) => wanted(kind)).map((field) => editorOf(field, drafts, values).draw());
  const flags = where((kind) => kind === "flag");
  const parts = [
    where((kind) => kind !== "flag" && kind !== "table"),
    flags.length > 0 && html("div", { class: "whole flags" }, flags),
    where((kind) => kind === "table"),
  ];
  return html("div", { class: "fields" }, parts);
}

/**
 * What the reader has altered in the form that `drawFields` drew from the same arguments.
 * @param {readonly Field[]} fields
 * @param {Drafts} drafts
 * @param {Record<string, unknown>} [values]
 * @returns {Record<string, unknown>}
 */
export function changedFields(fields, drafts, values = {}) {
  const untouched = new Drafts(() => {});
  const changes = fields.flatMap((field) => {
    const [before, after] = [untouched, drafts].map((each) => editorOf(field, each, values).read());
    return JSON.stringify(after) === JSON.stringify(before) ? [] : [[field.name, after]];
  });
  return Object.fromEntries(changes);
}

/**
 * Fields with drafts of their own, for a dialog that starts afresh each time that it opens.
 * @param {readonly Field[]} fields
 * @param {Record<string, unknown>} [values]
 */
export function fieldsEditor(fields, values = {}) {
  const element = html("div");
  const draw = () => render(element, drawFields(fields, drafts, values));
  /** @type {Drafts} */
  const drafts = new Drafts(draw);
  draw();
  return { element, changes: () => changedFields(fields, drafts, values) };
}

/**
 * @param {Field} field
 * @param {Drafts} drafts
 * @param {Record<string, unknown>} values
 * @returns {Editor}
 */
function editorOf(field, drafts, values) {
  const { name, label, kind, required, choices = [], min, max, about } = field;
  const value = values[name] ?? field.default;
  if (kind === "table") return tableEditor(field, drafts.of(name), value);
  const text = drafts.draft(name, textOf(value));
  /** @type {(control: () => Element, read: () => unknown) => Editor} */
  const editor = (control, read) => ({ draw: () => labelled(label, control(), about), read });
  switch (kind) {
    case "flag": {
      const ticked = drafts.draft(name, value === true);
      const draw = () =>
        html(
          "div",
          { class: "field flag" },
          checkbox(label, ticked.get(), ticked.set),
          about && html("small", {}, about),
        );
      return { draw, read: ticked.get };
    }
    case "choice": {
      const options = choices.map((choice) => /** @type {const} */ ([`${choice}`, titled(`${choice}`)]));
      return editor(
        () => dropdown(label, options, text.get(), text.set),
        () => choices.find((choice) => `${choice}` === text.get()) ?? choices[0],
      );
    }
    case "integer":
    case "number": {
      const step = kind === "number" ? "any" : 1;
      const plain = editor(
        () => textbox(text, { type: "number", step, min, max, required }),
        () => numberOf(text.get()),
      );
      const figure = Number(text.get());
      const mayAscend = field.ascending_base && figure > Number(field.default) && figure !== value;
      return mayAscend ? withDirection(plain, field, drafts, figure) : plain;
    }
    case "list": {
      const ofNumbers = Array.isArray(value) && typeof value[0] === "number";
      return editor(
        () => textbox(text, { placeholder: "Separated by commas" }),
        () => (text.get().match(/[^\s,]+/g) ?? []).map((item) => (ofNumbers ? Number(item) : item)),
      );
    }
    default: {
      // A field such as `attacks` holds a number, or else text such as "3/2".
      const isNumber = () => typeof field.default === "number" && /^\s*-?\d+\s*$/.test(text.get());
      return editor(
        () => textbox(text, { required, dir: "auto", autocomplete: "off" }),
        () => (isNumber() ? Number(text.get()) : text.get().trim() || null),
      );
    }
  }
}

/**
 * Asks which way a figure such as AC 15 was counted, as a roster's reader does.
 * @param {Editor} plain
 * @param {Field} field
 * @param {Drafts} drafts
 * @param {number} figure
 * @returns {Editor}
 */
function withDirection(plain, { name, label, ascending_base: base = 0 }, drafts, figure) {
  const direction = drafts.draft(`${name} direction`, "");
  const answers = [
    ["ascending", `Ascending, higher is better: ${base - figure} here`],
    ["descending", "Descending: worse than no armour"],
  ].map(([way, words]) => {
    const [checked, onchange] = [direction.get() === way, () => direction.set(way)];
    const radio = html("input", { type: "radio", name: `${name} direction`, required: true, checked, onchange });
    return html("label", { class: "check" }, radio, html("span", {}, words));
  });
  const draw = () => {
    const [both, question] = [new DocumentFragment(), `Which way is ${label} ${figure} counted?`];
    both.append(plain.draw(), html("fieldset", { class: "whole caution" }, html("legend", {}, question), answers));
    return both;
  };
  return { draw, read: () => (direction.get() === "ascending" ? base - figure : figure) };
}

/**
 * An input for each cell of a rules table: a list of rows, or figures by name.
 * @param {Field} field
 * @param {Drafts} drafts
 * @param {any} value
 * @returns {Editor}
 */
function tableEditor({ label, about }, drafts, value) {
  const isList = Array.isArray(value);
  /** @type {Record<string, unknown>[]} */
  const rows = isList ? value : [value ?? {}];
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row, index) =>
    columns.map((column) => cellEditor(`${label}, row ${index + 1}, ${titled(column)}`, drafts, row[column])),
  );
  const draw = () => {
    const headings = columns.map((column) => html("th", { scope: "col" }, titled(column)));
    const drawCell = (/** @type {Editor} */ cell) => html("td", {}, cell.draw());
    const body = cells.map((row) => html("tr", {}, row.map(drawCell)));
    const table = html(
      "table",
      { class: "rules-table" },
      html("thead", {}, html("tr", {}, headings)),
      html("tbody", {}, body),
    );
    return html(
      "details",
      { class: "whole" },
      html("summary", {}, label),
      about && html("small", {}, about),
      html("div", { class: "scrolls" }, table),
    );
  };
  const read = () => {
    const filled = cells.map((row) =>
      Object.fromEntries(row.map((cell, index) => [columns[index], cell.read()])),
    );
    return isList ? filled : filled[0];
  };
  return { draw, read };
}

/**
 * @param {string} label No other cell has it.
 * @param {Drafts} drafts
 * @param {unknown} value
 * @returns {Editor}
 */
function cellEditor(label, drafts, value) {
  if (typeof value === "boolean") {
    const ticked = drafts.draft(label, value);
    const onchange = () => ticked.set(!ticked.get());
    return {
      draw: () => html("input", { type: "checkbox", checked: ticked.get(), onchange, "aria-label": label }),
      read: ticked.get,
    };
  }
  const isText = typeof value === "string";
  const text = drafts.draft(label, textOf(value));
  return {
    draw: () => textbox(text, { type: isText ? "text" : "number", "aria-label": label }),
    read: () => (isText ? text.get() : numberOf(text.get())),
  };
}

/** @param {unknown} value */
function textOf(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "object" ? "" : String(value ?? "");
}

/** @param {string} text */
function numberOf(text) {
  return text === "" ? null : Number(text);
}
