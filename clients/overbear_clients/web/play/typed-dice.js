/**
 * @typedef {{request: string, boxes: HTMLInputElement[], element: HTMLElement, sent: string}} Throw
 *   Dice that are thrown together. `sent` is how they read when the server last had them.
 */
import { Refused } from "../net/connection.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Sends a command with physical dice, asking for each throw as the server names it. Earlier throws stay on show
 * and can be mended until the last is entered.
 * @param {string} title
 * @param {(rolls: number[]) => Promise<{seq: number}>} attempt Sends it with the dice so far.
 * @param {() => void} cancel Takes back an attempt that has no answer yet.
 * @returns {Promise<{seq: number} | null>} The `ok`, or null if the player gave up: then nothing has happened.
 */
export async function withTypedDice(title, attempt, cancel) {
  /** @type {DiceDialog | undefined} */
  let dialog;
  try {
    for (let used = 0; ; used += 1) {
      try {
        return await attempt(dialog?.facesOfFirst(used) ?? []);
      } catch (error) {
        if (!(error instanceof Refused) || error.code !== "needs_roll") throw error;
        dialog ??= new DiceDialog(title, cancel);
        const entered = await dialog.ask(used, error);
        if (entered === null) return null;
        used = entered;
      }
    }
  } finally {
    dialog?.close();
  }
}

class DiceDialog {
  /** @type {Throw[]} */
  #throws = [];
  #list = html("div", { class: "stack" });
  #dialog;
  /** @type {((entered: number | null) => void) | null} Set while it waits for the reader. */
  #answer = null;

  /**
   * @param {string} title
   * @param {() => void} cancel
   */
  constructor(title, cancel) {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      this.#submit();
    };
    const buttons = [
      html("button", { class: "primary" }, "Enter"),
      button("Cancel", () => this.close(), { class: "quiet" }),
    ];
    const attributes = { class: "stack", novalidate: true, onsubmit };
    const form = html("form", attributes, this.#list, html("div", { class: "row" }, buttons));
    this.#dialog = openDialog(title, form);
    this.#dialog.addEventListener("close", () => (this.#answer ? this.#answer(null) : cancel()));
  }

  close() {
    this.#dialog.close();
  }

  /** @param {number} count Of throws. */
  facesOfFirst(count) {
    const throws = this.#throws.slice(0, count);
    for (const each of throws) each.sent = reading(each);
    return throws.flatMap(({ boxes }) => boxes.map((box) => box.valueAsNumber));
  }

  /**
   * @param {number} index The throw that the server wants.
   * @param {Refused} wanted
   * @returns {Promise<number | null>} The throw up to which to send them: an earlier one, if that was mended.
   */
  async ask(index, { message, sides = 1, count = 1 }) {
    if (!this.#dialog.open) return null;
    const kept = this.#throws[index];
    if (kept?.request !== message) {
      for (const { element } of this.#throws.splice(index)) element.remove();
      this.#throws.push(makeThrow(message, sides, count));
      this.#list.append(this.#throws[index].element);
    }
    const { boxes } = this.#throws[index];
    const lacking = boxes.find((box) => !box.validity.valid);
    if (!lacking) return index;
    lacking.focus();
    return new Promise((resolve) => (this.#answer = resolve));
  }

  #submit() {
    const answer = this.#answer;
    const changed = this.#throws.findIndex((each) => each.sent !== reading(each));
    if (!answer || !this.#throws[changed].boxes.every((box) => box.reportValidity())) return;
    this.#answer = null;
    answer(changed);
  }
}

/** @param {Throw} thrown */
function reading({ boxes }) {
  return JSON.stringify(boxes.map(({ value }) => value));
}

/**
 * A box for each die. The caret goes on by itself, since a phone's keypad has no space or Tab.
 * @param {string} request
 * @param {number} sides
 * @param {number} count
 * @returns {Throw}
 */
function makeThrow(request, sides, count) {
  /** @type {HTMLInputElement[]} */
  const boxes = Array.from({ length: count }, (_, index) =>
    html("input", {
      class: "die-input",
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: sides,
      required: true,
      placeholder: `d${sides}`,
      "aria-label": `Die ${index + 1} of ${count}`,
      onfocus: () => boxes[index].select(),
      oninput: () => {
        const { validity, valueAsNumber } = boxes[index];
        if (validity.valid && valueAsNumber * 10 > sides) boxes[index + 1]?.focus();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const empty = boxes[index].value === "";
        if (event.key === "Backspace" && empty) boxes[index - 1]?.focus();
        if (event.key !== " " && event.key !== ",") return;
        event.preventDefault();
        if (!empty) boxes[index + 1]?.focus();
      },
    }),
  );
  const legend = html("legend", {}, isolated(request));
  const element = html("fieldset", { class: "throw" }, legend, html("div", { class: "row" }, boxes));
  return { request, boxes, element, sent: "" };
}
