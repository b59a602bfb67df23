/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";
import { reasonOf } from "./notices.js";

/**
 * A form that waits for `submit`, and shows the message of whatever it throws beside the button.
 * @param {Child} content
 * @param {string} action The button's words.
 * @param {() => unknown} submit
 * @param {{danger?: boolean, beside?: Child}} [options]
 */
export function form(content, action, submit, { danger = false, beside } = {}) {
  const problem = html("p", { class: "problem", role: "alert" });
  const send = html("button", { class: danger ? "danger" : "primary" }, action);
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    problem.textContent = "";
    try {
      await submit();
    } catch (error) {
      problem.textContent = reasonOf(error);
    } finally {
      send.ariaDisabled = null;
    }
  };
  return html(
    "form",
    { class: "stack", onsubmit },
    content,
    problem,
    html("div", { class: "row" }, send, beside),
  );
}
