/** @import { Child } from "./dom.js" */
import { button, iconButton } from "./controls.js";
import { drawDialogNotice } from "./dialog-notice.js";
import { html } from "./dom.js";
import { form } from "./form.js";

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {Child} content
 * @param {{wide?: boolean}} [options]
 */
export function openDialog(title, content, { wide = false } = {}) {
  const dialog = html("dialog", { class: wide ? "wide" : null, "aria-label": title });
  const close = iconButton("close", "Close", () => dialog.close());
  dialog.append(html("div", { class: "dialog-head" }, html("h2", {}, title), close), drawDialogNotice());
  dialog.append(html("div", { class: "dialog-body" }, content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog around one form, which closes when `submit` succeeds.
 * @param {string} title
 * @param {Child} content
 * @param {string} action
 * @param {() => unknown} submit
 * @param {{danger?: boolean, wide?: boolean, done?: () => void}} [options] `done` is called once the form has been
 *   accepted or cancelled. Escape and the cross may be slips, so they do not call it.
 */
export function openForm(title, content, action, submit, { danger = false, wide = false, done } = {}) {
  const finish = () => {
    dialog.close();
    done?.();
  };
  const beside = button("Cancel", finish, { class: "quiet", autofocus: danger });
  const submitAndClose = async () => {
    await submit();
    finish();
  };
  const dialog = openDialog(title, form(content, action, submitAndClose, { danger, beside }), { wide });
  dialog.querySelector("form")?.querySelector("input, textarea")?.closest("label")?.focus();
  return dialog;
}
