/** @import { Waiting } from "./command-sender.js" */
import { button } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/**
 * The commands that the server is slow to answer, each with a way to take it back.
 * @param {Waiting[]} waiting
 */
export function drawWaiting(waiting) {
  return waiting.map(({ key, label, cancel }) =>
    html(
      "div",
      { class: "banner waiting", "data-key": key },
      html("p", {}, "Waiting to send: ", html("b", {}, isolated(label))),
      button("Cancel", cancel, { class: "small" }),
    ),
  );
}
