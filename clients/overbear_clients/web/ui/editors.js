/**
 * The editor for a field of any shape. Groups and tables hold other fields, to any depth.
 *
 * @import { FormField } from "./description.js"
 * @import { Child } from "./dom.js"
 * @import { Drafts } from "./drafts.js"
 * @import { Editor } from "./plain-editors.js"
 * @import { Row } from "./table-rows.js"
 */
import { checkbox } from "./controls.js";
import { isSet } from "./description.js";
import { html, isolated } from "./dom.js";
import { fieldText, termsOf } from "./field-text.js";
import { plainEditor } from "./plain-editors.js";
import { drawAddRow, drawRemoveRow, gridEditor, rowsOf } from "./table-rows.js";

/**
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {Record<string, any> | null} values Of the field and its neighbours.
 * @param {string} [within] The place of the group or row that holds it.
 * @returns {Editor}
 */
export function editorOf(field, drafts, values, within) {
  const value = values?.[field.name] ?? field.default;
  const place = within ? `${within}, ${field.label}` : field.label;
  if (field.kind === "group") return (field.single ? oneOrEachEditor : groupEditor)(field, drafts, value, place);
  if (field.kind !== "table") return plainEditor(field, drafts, value, place);
  const fitsGrid = field.fields?.every(({ kind }) => !["group", "table", "list"].includes(kind));
  return (fitsGrid ? gridEditor : cardsEditor)(field, drafts.of(field.name), value ?? [], place);
}

/**
 * Several fields side by side: the boxes, then the ticks, then whatever takes a whole line. It reads as an object
 * of those that are set.
 * @param {readonly FormField[]} fields
 * @param {Drafts} drafts
 * @param {Record<string, any> | null} values
 * @param {string} [within]
 * @returns {Editor}
 */
export function membersEditor(fields, drafts, values, within) {
  const members = fields.map((field) => ({ field, editor: editorOf(field, drafts, values, within) }));
  const draw = (/** @type {boolean} */ needed) => {
    const [first, boxes, flags, wide, long] = ["first", "box", "flag", "wide", "long"].map((band) =>
      members.filter(({ field }) => bandOf(field) === band).map(({ editor }) => editor.draw(needed)),
    );
    const ticks = flags.length > 0 && html("div", { class: "whole flags" }, flags);
    return html("div", { class: "fields" }, first, boxes, ticks, wide, long);
  };
  const read = () => {
    const typed = members.map(({ field, editor }) => ({ field, value: editor.read() }));
    return Object.fromEntries(
      typed.filter(({ field, value }) => isSet(field, value)).map(({ field, value }) => [field.name, value]),
    );
  };
  return { draw, read };
}

/**
 * A fold whose fields are drawn only once it has been opened, since a caster's powers make a thousand boxes.
 * @param {Drafts} drafts They remember that it has been.
 * @param {Child} title
 * @param {string} gist
 * @param {() => Child} content
 * @param {{isNew?: boolean, place?: string}} [options] One that is new starts open.
 */
export function drawLazyFold(drafts, title, gist, content, { isNew = false, place } = {}) {
  const opened = drafts.draft("unfolded", isNew);
  const [open, unfold] = [opened.get(), () => opened.set(true)];
  return drawFold(title, gist, open && content(), { open, place, unfold });
}

/**
 * A part of a form that stays folded until it is wanted.
 * @param {Child} title
 * @param {string} gist What it holds.
 * @param {Child} content
 * @param {{open: boolean, place?: string, unfold?: () => void}} state `open` counts only when it is first drawn.
 */
function drawFold(title, gist, content, { open, place, unfold }) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    const fold = /** @type {Element} */ (event.currentTarget).closest("details");
    unfold?.();
    // At the foot of a form it would open out of sight.
    requestAnimationFrame(() => fold?.scrollIntoView({ block: "nearest" }));
  };
  return html(
    "details",
    { class: "whole fold", open, "data-place": place },
    html("summary", { onclick }, html("b", {}, title), " ", html("span", { class: "soft" }, gist)),
    html("div", { class: "stack" }, content),
  );
}

/** @param {FormField} field */
function bandOf({ kind, required, multiline }) {
  if (multiline) return "long";
  if (kind === "group") return required ? "first" : "wide";
  return kind === "table" ? "wide" : kind === "flag" ? "flag" : "box";
}

/**
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {Record<string, any> | null} value
 * @param {string} place
 * @returns {Editor}
 */
function groupEditor(field, drafts, value, place) {
  const { name, label, about, required, fields = [] } = field;
  const members = membersEditor(fields, drafts.of(name), value, place);
  const read = () => (Object.keys(members.read()).length > 0 ? members.read() : null);
  const draw = (/** @type {boolean} */ needed) => {
    const typed = read();
    const content = [about && html("small", {}, about), members.draw(required ? needed : typed !== null)];
    if (required) return html("fieldset", { class: "whole", "data-place": place }, html("legend", {}, label), content);
    const group = html("fieldset", { class: "stack", "aria-label": label }, content);
    return drawFold(label, typed ? fieldText(field, typed) : "", group, { open: !drafts.of(name).isEmpty, place });
  };
  return { draw, read };
}

/**
 * One figure for all, or one for each member of a group. Each starts from the one figure.
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {any} value
 * @param {string} place
 * @returns {Editor}
 */
function oneOrEachEditor(field, drafts, value, place) {
  const { name, label, single, fields = [] } = field;
  const wasEach = typeof value === "object";
  const isEach = drafts.draft(`${name} each`, wasEach);
  const alone = { ...field, ...single, about: undefined };
  const one = plainEditor(alone, drafts, wasEach ? field.default : value, place);
  const start = wasEach ? value : Object.fromEntries(fields.map((member) => [member.name, one.read()]));
  const each = membersEditor(fields, drafts.of(name), start, place);
  const draw = (/** @type {boolean} */ needed) => {
    const tick = checkbox(`${label} differ by kind`, isEach.get(), isEach.set);
    const figures = isEach.get()
      ? html("fieldset", {}, html("legend", {}, label), each.draw(needed))
      : html("div", { class: "fields" }, one.draw(needed));
    return html("div", { class: "whole" }, figures, tick);
  };
  return { draw, read: () => (isEach.get() ? each : one).read() };
}

/**
 * A table whose rows are too rich for a grid, such as weapons. Each is a small form, folded into one line.
 * @param {FormField} field
 * @param {Drafts} drafts
 * @param {Record<string, any>[]} value
 * @param {string} place
 * @returns {Editor}
 */
function cardsEditor(field, drafts, value, place) {
  const { label, about, fields = [] } = field;
  const rows = rowsOf(drafts, value, place);
  const editors = rows.map((row) => membersEditor(fields, row.drafts, row.values, row.place));
  const drawCard = (/** @type {Row} */ row, /** @type {number} */ index) => {
    const typed = editors[index].read();
    const title = [`${index + 1}. `, isolated(typed.name ?? "")];
    const content = () => [editors[index].draw(true), html("div", {}, drawRemoveRow(row))];
    const options = { isNew: row.values === null, place: row.place };
    const card = drawLazyFold(row.drafts, title, termsOf(fields, typed).join(" · "), content, options);
    return html("div", { role: "group", "aria-label": row.place, "data-key": row.key }, card);
  };
  const draw = () =>
    html(
      "fieldset",
      { class: "whole cards", "data-place": place },
      html("legend", {}, label),
      about && html("small", {}, about),
      rows.map(drawCard),
      drawAddRow(field, drafts, rows),
    );
  return { draw, read: () => editors.map((editor) => editor.read()) };
}
