/** @import { Child } from "./dom.js" */
import { copyField } from "./clipboard.js";
import { button, labelled } from "./controls.js";
import { openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { reasonOf } from "./notices.js";

/**
 * A dialog with a link to copy. It opens at once, even if the link must first be asked of the server.
 * @param {string} title
 * @param {string | Promise<string>} link
 * @param {string} about Who can open it.
 * @param {Child} [choices] Controls that change the link.
 * @returns {(link: string | Promise<string>) => Promise<void>} Shows another link in its place.
 */
export function openLinkDialog(title, link, about, choices) {
  const field = html("input", { readonly: true, placeholder: "Fetching the link…" });
  const outcome = html("span", { role: "status", class: "soft" });
  const copy = async () => {
    outcome.textContent = (await copyField(field))
      ? "Copied."
      : "It is selected: copy it with your keyboard.";
  };
  const copyButton = button("Copy", copy, { class: "primary" });
  const show = async (/** @type {string | Promise<string>} */ coming) => {
    [field.value, outcome.textContent, copyButton.disabled] = ["", "", true];
    try {
      field.value = await coming;
      copyButton.disabled = false;
    } catch (error) {
      outcome.textContent = reasonOf(error);
    }
  };
  show(link);
  openDialog(title, [labelled("Link", field, about), choices, html("div", { class: "row" }, copyButton, outcome)].flat());
  return show;
}
