/**
 * Forms made from a rule set's description of its sheets, commands and options.
 *
 * @import { FormField } from "./description.js"
 */
import { button } from "./controls.js";
import { html, render } from "./dom.js";
import { Drafts } from "./drafts.js";
import { drawLazyFold, editorOf, membersEditor } from "./editors.js";
import { inSentence } from "./field-text.js";

/**
 * @param {readonly FormField[]} fields
 * @param {Drafts} drafts
 * @param {Record<string, unknown>} [values] In place of the defaults.
 */
export function drawFields(fields, drafts, values = {}) {
  return membersEditor(fields, drafts, values).draw(true);
}

/**
 * Fields that most people can do without, under one line that says which of them are set.
 * @param {readonly FormField[]} fields
 * @param {Drafts} drafts
 * @param {Record<string, unknown>} [values]
 */
export function drawFolded(fields, drafts, values = {}) {
  if (fields.length === 0) return null;
  const members = membersEditor(fields, drafts, values);
  const typed = members.read();
  const gist = fields.filter(({ name }) => name in typed).map(({ label }) => label);
  const tables = fields.filter(({ kind }) => kind === "table");
  const named = (tables.length > 0 ? tables : fields).map(({ label }) => inSentence(label)).join(", ");
  const title = `More: ${named}${tables.length > 0 ? "…" : ""}`;
  return drawLazyFold(drafts, title, gist.join(" · "), () => members.draw(true));
}

/**
 * What the reader has altered in the form that was drawn from the same arguments. What he has emptied is null.
 * @param {readonly FormField[]} fields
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
 * Fields with drafts of their own, for a dialog. Hand `clear` to `openForm` as its `done`.
 * @param {readonly FormField[]} fields
 * @param {Record<string, unknown>} [values]
 * @param {string} [key] With it, what is typed outlasts the dialog and a reload, until it is cleared.
 */
export function fieldsEditor(fields, values = {}, key) {
  const element = html("div", { class: "stack" });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), key);
  const changes = () => changedFields(fields, drafts, values);
  const leftovers = leftoversOf(fields, changes(), drafts);
  const draw = () => render(element, leftovers(), drawFields(fields, drafts, values));
  draw();
  return { element, changes, clear: () => drafts.clear() };
}

/**
 * Folds a form up again, as it must be when its drafts are cleared.
 * @param {Element | null} form
 */
export function foldAll(form) {
  for (const fold of form?.querySelectorAll("details") ?? []) fold.open = false;
}

/**
 * A notice for a form that opens with something typed earlier, lest it be sent unnoticed.
 * @param {readonly {name: string, label: string}[]} fields
 * @param {Record<string, unknown>} changes As the form opens.
 * @param {Drafts} drafts
 */
export function leftoversOf(fields, changes, drafts) {
  let labels = fields.filter(({ name }) => name in changes).map(({ label }) => label);
  const discard = (/** @type {MouseEvent} */ event) => {
    labels = [];
    foldAll(/** @type {HTMLButtonElement} */ (event.currentTarget).form);
    drafts.clear();
  };
  return () =>
    labels.length > 0 &&
    html(
      "p",
      { class: "caution leftovers" },
      html("span", {}, `Typed earlier, and not yet sent: ${labels.join(", ")}.`),
      button("Discard", discard, { class: "small" }),
    );
}
