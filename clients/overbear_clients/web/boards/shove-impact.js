/**
 * The bar above the field while Impact is spent: the points left, and the effects that have no place to point at.
 *
 * @import { Move } from "../protocol.js"
 * @import { BoardState } from "./board.js"
 */
import { button } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** More would crowd the name of whom they go on off a phone, so then the figure stands alone. */
const MOST_PIPS = 5;

/** By condition or effect: an icon and a label. */
const EFFECTS = new Map([
  ["move", ["send", "Push off"]],
  ["damage", ["minus", "Damage"]],
  ["prone", ["prone", "Prone"]],
  ["off_balance", ["off_balance", "Unbalance"]],
  ["displaced", ["displaced", "Displace"]],
  ["opening", ["fit", "Opening"]],
]);

/**
 * @param {BoardState} state
 * @param {string | undefined} subject On whom the next point goes.
 * @param {(move: Move) => void} pointAt
 */
export function drawImpactBar({ view, moves, proposed }, subject, pointAt) {
  const actor = view.combatants[view.pending ?? ""];
  if (!actor) return [];
  const cost = proposed?.preview?.cost ?? 0;
  const pips = Array.from({ length: actor.impact > MOST_PIPS ? 0 : actor.impact }, (_, index) =>
    html("span", { class: classes("shove-pip", index >= actor.impact - cost && "going") }),
  );
  const effects = moves.filter(
    ({ command }) =>
      command.do === "spend" && !command.to && !command.from && (command.who ?? subject) === subject,
  );
  const chips = effects.map((move) => {
    const name = `${move.command.condition ?? move.command.effect}`;
    const [picture, label] = EFFECTS.get(name) ?? ["condition", move.label];
    return button([icon(picture), label], () => pointAt(move), {
      class: classes("quiet", move.refused && "barred"),
      title: move.refused ?? move.label,
      "aria-pressed": move.label === proposed?.label,
      "data-key": name,
    });
  });
  const whom = chips.length > 0 && view.combatants[subject ?? ""];
  return [
    html(
      "p",
      { class: "shove-points" },
      html("span", { class: "shove-pips", "aria-hidden": true }, pips),
      html("b", {}, `${actor.impact} Impact left`),
      html("span", { class: "soft" }, whom ? "to spend on " : "to ", isolated((whom || actor).name)),
    ),
    chips.length > 0 &&
      html("div", { class: "shove-effects", role: "group", "aria-label": "Effects" }, chips),
  ];
}
