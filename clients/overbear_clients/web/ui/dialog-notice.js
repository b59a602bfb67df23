/** One line at the top of every dialog, for news that the page behind it would otherwise give. */
import { html, render } from "./dom.js";

let current = "";

export function drawDialogNotice() {
  return html("div", { class: "dialog-notice", "aria-live": "polite" }, content());
}

/** @param {string} text Nothing, to take it down. */
export function setDialogNotice(text) {
  if (text === current) return;
  current = text;
  for (const notice of document.querySelectorAll(".dialog-notice")) render(notice, content());
}

function content() {
  return current && html("p", { class: "caution" }, current);
}
