/**
 * @import { Attributes, Child } from "./dom.js"
 * @import { Draft } from "./drafts.js"
 */
import { html, isolated } from "./dom.js";
import { icon } from "./icons.js";
import { guardPresses } from "./press-guard.js";

guardPresses();

/**
 * @param {Child} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes] `class` may be "primary", "quiet", "small" or "danger". With `data-repeats`,
 *   quick presses all count, as for a zoom.
 */
export function button(content, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, content);
}

/**
 * A button with a small line under its word, such as whom it acts on or what it costs.
 * @param {Child} label
 * @param {string} caption
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function captionedButton(label, caption, onclick, attributes = {}) {
  const small = caption && html("small", { "aria-hidden": true }, isolated(caption));
  return button([html("span", {}, label), small], onclick, {
    "aria-description": caption || null,
    ...attributes,
    class: `captioned ${attributes.class ?? ""}`,
  });
}

/**
 * @param {string} name The icon.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  return button(icon(name), onclick, {
    class: "square quiet",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

/**
 * A box that shows a draft, and writes to it whatever is typed.
 * @param {Draft<string>} draft
 * @param {Attributes} [attributes]
 * @param {"input" | "textarea"} [tag]
 */
export function textbox(draft, attributes = {}, tag = "input") {
  const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    draft.set(event.currentTarget.value);
  return html(tag, { ...attributes, value: draft.get(), oninput });
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} changed
 */
export function checkbox(label, checked, changed) {
  const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    changed(event.currentTarget.checked);
  const box = html("input", { type: "checkbox", checked, onchange });
  return html("label", { class: "check" }, box, html("span", {}, label));
}

/**
 * @param {string} label
 * @param {readonly (readonly [value: string, text: string])[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 * @param {Attributes} [attributes]
 */
export function dropdown(label, options, chosen, changed, attributes = {}) {
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
    changed(event.currentTarget.value);
  return html(
    "select",
    { "aria-label": label, onchange, ...attributes },
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
}

/**
 * A control under its label.
 * @param {string} label
 * @param {Element} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  const field = html("label", {}, html("span", {}, label), control);
  return html("div", { class: "field" }, field, hint && html("small", {}, hint));
}

/**
 * A quiet line that explains, or says what to do next.
 * @param {Child} content
 */
export function hint(content) {
  return html("p", { class: "soft" }, content);
}

/**
 * A short word that qualifies what it stands beside.
 * @param {Child} content
 * @param {string} [title]
 */
export function tag(content, title) {
  return html("span", { class: "tag", title }, content);
}
