/**
 * The controls for a field that holds one value.
 *
 * @import { FormField } from "./description.js"
 * @import { Attributes } from "./dom.js"
 * @import { Drafts } from "./drafts.js"
 *
 * @typedef {object} Editor
 * @property {(needed: boolean) => Node} draw `needed` is false in a group left blank, where nothing is required.
 * @property {() => any} read Null, if it is blank.
 *
 * @typedef {{draw: (attributes: Attributes) => Element, read: () => unknown}} Control
 */
import { checkbox, dropdown, labelled, textbox } from "./controls.js";
import { classes, html } from "./dom.js";
import { titled } from "./words.js";

/**
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {any} value
 * @param {string} place What a refusal calls the field, such as "Powers, row 2, Range".
 * @returns {Editor}
 */
export function plainEditor(field, drafts, value, place) {
  if (field.entries) return entriesEditor(field, drafts.of(field.name), value, place);
  const { label, about, required, multiline } = field;
  if (field.kind === "flag") {
    const ticked = drafts.draft(field.name, value === true);
    const box = () => checkbox(label, ticked.get(), ticked.set);
    const draw = () =>
      html("div", { class: "field flag", "data-place": place }, box(), about && html("small", {}, about));
    return { draw, read: ticked.get };
  }
  const control = controlOf(field, drafts, value);
  const draw = (/** @type {boolean} */ needed) => {
    const drawn = labelled(label, control.draw({ required: required && needed }), about);
    drawn.className = classes("field", multiline && "whole");
    drawn.dataset.place = place;
    return drawn;
  };
  const [plain, figure] = [{ draw, read: control.read }, Number(control.read())];
  const mayAscend = field.ascending_base && figure > Number(field.default) && figure !== value;
  return mayAscend ? withDirection(plain, field, drafts, figure) : plain;
}

/**
 * A field's control, with no label.
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {any} value
 * @returns {Control}
 */
export function controlOf(field, drafts, value) {
  const { name, label, kind, choices = [], min, max } = field;
  if (kind === "flag") {
    const ticked = drafts.draft(name, value === true);
    const onchange = () => ticked.set(!ticked.get());
    return {
      draw: (more) => html("input", { ...more, type: "checkbox", required: false, checked: ticked.get(), onchange }),
      read: ticked.get,
    };
  }
  const text = drafts.draft(name, Array.isArray(value) ? value.join(", ") : String(value ?? ""));
  switch (kind) {
    case "choice": {
      const options = choices.map((choice) => /** @type {const} */ ([`${choice}`, titled(`${choice}`)]));
      if (field.default === null) options.unshift(["", field.required ? "Pick one" : "None"]);
      return {
        draw: (more) => dropdown(label, options, text.get(), text.set, more),
        read: () => choices.find((choice) => `${choice}` === text.get()) ?? null,
      };
    }
    case "integer":
    case "number":
      return {
        draw: (more) => textbox(text, { type: "number", step: kind === "number" ? "any" : 1, min, max, ...more }),
        read: () => (text.get() === "" ? null : Number(text.get())),
      };
    case "list": {
      const ofNumbers = min !== undefined || typeof value?.[0] === "number";
      const read = () => {
        const entries = (text.get().match(/[^\s,]+/g) ?? []).map((each) => (ofNumbers ? figureOrText(each) : each));
        return entries.length === 0 && field.default === null ? null : entries;
      };
      return { draw: (more) => textbox(text, { placeholder: "Separated by commas", ...more }), read };
    }
    default: {
      const look = { dir: "auto", autocomplete: "off", rows: field.multiline ? 3 : null };
      const mayBeNumber = field.or_number || typeof field.default === "number";
      return {
        draw: (more) => textbox(text, { ...look, ...more }, field.multiline ? "textarea" : "input"),
        read: () => (text.get().trim() === "" ? null : mayBeNumber ? figureOrText(text.get()) : text.get().trim()),
      };
    }
  }
}

/**
 * A box for each entry of a list such as short, medium and long. Once one is filled in, all must be.
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {number[] | null} value
 * @param {string} place
 * @returns {Editor}
 */
function entriesEditor(field, drafts, value, place) {
  const { label, about, entries = [] } = field;
  const boxes = entries.map((name, index) => controlOf({ ...field, name, kind: "integer" }, drafts, value?.[index]));
  const read = () => (boxes.some((box) => box.read() !== null) ? boxes.map((box) => box.read()) : null);
  const drawBox = (/** @type {Control} */ box, /** @type {number} */ index) =>
    box.draw({ required: read() !== null, placeholder: entries[index], "aria-label": entries[index] });
  const draw = () =>
    html(
      "fieldset",
      { class: "entries", "data-place": place },
      html("legend", {}, label),
      html("div", {}, boxes.map(drawBox)),
      about && html("small", {}, about),
    );
  return { draw, read };
}

/**
 * Asks which way a figure such as AC 15 was counted, as a roster's reader does.
 * @param {Editor} plain
 * @param {FormField} field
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
  const draw = (/** @type {boolean} */ needed) => {
    const [both, question] = [new DocumentFragment(), `Which way is ${label} ${figure} counted?`];
    const asked = html("fieldset", { class: "whole caution" }, html("legend", {}, question), answers);
    both.append(plain.draw(needed), asked);
    return both;
  };
  return { draw, read: () => (direction.get() === "ascending" ? base - figure : figure) };
}

/** @param {string} text */
function figureOrText(text) {
  return /^\s*-?\d+\s*$/.test(text) ? Number(text) : text.trim();
}
