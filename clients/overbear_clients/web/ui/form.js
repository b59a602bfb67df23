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
    for (const marked of element.querySelectorAll(".refused")) marked.classList.remove("refused");
    try {
      await submit();
    } catch (error) {
      problem.textContent = reasonOf(error);
      markField(element, problem.textContent);
    } finally {
      send.ariaDisabled = null;
    }
  };
  const foot = html("div", { class: "stack form-foot" }, problem, html("div", { class: "row" }, send, beside));
  const element = html("form", { class: "stack", onsubmit }, content, foot);
  // A browser cannot point to a box that is folded away, and would refuse in silence.
  element.addEventListener("invalid", ({ target }) => unfoldTo(/** @type {Element} */ (target)), true);
  return element;
}

/**
 * Brings into sight the field that a refusal names. A refusal names it by its labels, as `data-place` does.
 * @param {HTMLFormElement} form
 * @param {string} reason
 */
function markField(form, reason) {
  const placeOf = (/** @type {Element} */ field) => field.getAttribute("data-place") ?? "";
  const isNamed = (/** @type {Element} */ field) =>
    [" ", ",", ":"].some((after) => `: ${reason}`.includes(`: ${placeOf(field)}${after}`));
  const [field] = [...form.querySelectorAll("[data-place]")]
    .filter(isNamed)
    .sort((one, other) => placeOf(other).length - placeOf(one).length);
  if (!field) return;
  unfoldTo(field);
  field.classList.add("refused");
  field.scrollIntoView({ block: "center" });
}

/** @param {Element} element */
function unfoldTo(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}
