/** @import { View } from "../protocol.js" */
import { dropdown, labelled } from "../ui/controls.js";
import { isolatedText } from "../ui/words.js";

/**
 * The choice of a result, and the fields of `finish` that it comes to.
 * @param {View} view
 */
export function resultChoice({ sides, combatants, victor }) {
  const inView = sides.filter((side) => Object.values(combatants).some((each) => each.side === side && !each.hidden));
  const results = [
    { label: `As the board stands: ${victor === null ? "no victor" : `${isolatedText(victor)} won`}`, fields: {} },
    ...inView.map((side) => ({ label: `A win for ${isolatedText(side)}`, fields: { result: "win", side } })),
    { label: "A draw", fields: { result: "draw" } },
    ...inView.map((side) => ({ label: `A forfeit by ${isolatedText(side)}`, fields: { result: "forfeit", side } })),
  ];
  let chosen = 0;
  const options = results.map(({ label }, index) => /** @type {const} */ ([`${index}`, label]));
  const list = dropdown("Result", options, "0", (index) => (chosen = Number(index)));
  return {
    element: labelled("Result", list, "Any other than the board's goes into the log as declared by you."),
    fields: () => results[chosen].fields,
  };
}
