import { copyField } from "../ui/clipboard.js";
import { button, labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/**
 * @param {string} link
 * @param {string} about Who can open it.
 */
export function openMomentLink(link, about) {
  const field = html("input", { readonly: true, value: link });
  const outcome = html("span", { role: "status", class: "soft" });
  const copy = async () => {
    outcome.textContent = (await copyField(field))
      ? "Copied."
      : "It is selected: copy it with your keyboard.";
  };
  const actions = html("div", { class: "row" }, button("Copy", copy, { class: "primary" }), outcome);
  openDialog("Link to this moment", [labelled("Link", field, about), actions]);
}

/**
 * The moment that a link names.
 * @param {URLSearchParams} parameters
 */
export function linkedMoment(parameters) {
  const seq = Number(parameters.get("at"));
  return Number.isInteger(seq) && seq >= 1 ? seq : null;
}
