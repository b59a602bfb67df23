/**
 * @import { View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 */
import { sideMark } from "../boards/token.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Whose turn it is, or what the fight is waiting for.
 * @param {View} view
 * @param {boolean} yours
 * @param {string} [aside] Why this is not the fight as it stands now.
 */
export function drawTurn(view, yours, aside) {
  // The winning blow may have begun a new round, which would read as the round of the victory.
  const playing = view.victor === null ? `Round ${view.round}` : "One side is left";
  const finished = view.declared ? "Declared by the GM" : "After the fight";
  const stage = { setup: "Before the fight", playing, finished }[view.status];
  return [
    html("p", { class: "eyebrow" }, stage, aside && [" · ", html("strong", {}, aside)]),
    html("h2", {}, headline(view)),
    yours && html("strong", { class: "your-turn" }, "Your turn"),
  ];
}

/**
 * @param {View} view
 * @returns {Child}
 */
function headline(view) {
  const named = (/** @type {string} */ side, /** @type {string} */ words) => [
    sideMark(view, side),
    html("span", {}, isolated(side), words),
  ];
  const deciding = view.combatants[view.pending ?? ""];
  if (view.status === "setup") return "Setting up";
  if (view.declared?.kind === "draw") return "A draw";
  if (view.declared?.forfeited)
    return view.victor === null ? named(view.declared.forfeited, " forfeited") : named(view.victor, " won by forfeit");
  if (view.status === "finished")
    return view.victor === null ? "The fight is over" : named(view.victor, " won");
  if (deciding)
    return [sideMark(view, deciding.side), html("span", {}, isolated(deciding.name), " must decide")];
  if (view.victor !== null)
    return [sideMark(view, view.victor), html("span", {}, "Victory for ", isolated(view.victor))];
  if (view.stalled) return "Nobody can act: waiting for the GM";
  return view.turn === null ? "Waiting for the GM" : named(view.turn, " to act");
}
