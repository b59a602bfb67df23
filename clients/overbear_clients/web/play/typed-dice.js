import { Refused } from "../net/connection.js";
import { labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/**
 * Sends a command with physical dice, asking for each as the server names it.
 * @param {(rolls: number[]) => Promise<object>} attempt Sends it with the dice so far.
 * @returns {Promise<object | null>} The `ok`, or null if the player gave up, in which case nothing has happened.
 */
export async function withTypedDice(attempt) {
  /** @type {number[]} */
  const rolls = [];
  for (;;) {
    try {
      return await attempt(rolls);
    } catch (error) {
      if (!(error instanceof Refused) || error.sides === undefined || error.code !== "needs_roll")
        throw error;
      const face = await askForDie(error.sides, rolls);
      if (face === null) return null;
      rolls.push(face);
    }
  }
}

/**
 * @param {number} sides
 * @param {number[]} earlier
 * @returns {Promise<number | null>}
 */
function askForDie(sides, earlier) {
  const input = html("input", {
    class: "die-input",
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: sides,
    required: true,
  });
  const content = [
    labelled(`What does it show, from 1 to ${sides}?`, input),
    earlier.length > 0 && html("p", { class: "soft" }, `So far: ${earlier.join(", ")}.`),
  ];
  return new Promise((resolve) => {
    const dialog = openForm(`Roll a d${sides}`, content, "Enter", () => resolve(input.valueAsNumber));
    dialog.addEventListener("close", () => resolve(null));
  });
}
