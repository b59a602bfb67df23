/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";

const TOAST_MS = 6000;
const SPOKEN_KEPT = 20;

const spoken = html("div", { class: "unseen", role: "log", "aria-label": "Announcements" });
const toasts = html("div", { class: "toasts", role: "alert" });
document.body.append(spoken, toasts);

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  if (!text) return;
  spoken.append(html("p", {}, text));
  if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/**
 * Shows a message for a few seconds, in place of the one before.
 * @param {Child} message
 */
export function toast(message) {
  const note = html("p", { class: "toast" }, message);
  // A modal dialog covers everything outside it.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toasts.parentElement !== top) top.append(toasts);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Takes the message down, so that it is not read as the answer to a later press. */
export function dismissToast() {
  toasts.replaceChildren();
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
