/**
 * What the action panel says when there is no move to make.
 *
 * @import { Combatant, View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 */
import { freeFor, isAlive, playedBy } from "../seats.js";
import { button, hint } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { drawClaims, drawWayBack } from "./seat.js";

/** The conditions under which a combatant's turns pass him by, and until when. */
const SITTING_OUT = new Map([
  ["stunned", " is stunned, and loses a turn."],
  ["knocked_out", " is knocked out, and loses turns until that wears off."],
  ["bound", " is bound, and can do nothing until untied."],
  ["helpless", " is helpless, and can do nothing until that ends."],
  ["surrendered", " has surrendered, and takes no further part."],
  ["fled", " has fled. Only the GM can undo that."],
  ["fallen", " has fallen, and is out of the fight until the GM says otherwise."],
]);

/**
 * Why a combatant's turns pass him by, if they do.
 * @param {Combatant | undefined} combatant
 */
export function whySittingOut(combatant) {
  const reason = combatant?.conditions.map((condition) => SITTING_OUT.get(condition)).find(Boolean);
  return combatant && reason ? hint([isolated(combatant.name), reason]) : null;
}

/**
 * A player's way to a combatant, or the reason that he has nothing to do.
 * @param {{view: View, seat: string | null, selected: string | null, ready: string[], leftBehind: Combatant[]}} state
 * @param {{send: Send, select: (id: string) => void, openSeat: () => void, choosePortrait: (id: string) => void}} actions
 */
export function drawPlayerGuidance({ view, seat, selected, ready, leftBehind }, { send, select, openSeat, choosePortrait }) {
  if (view.status === "finished") return hint("The fight is over. Its recap is in the menu, under Export.");
  const [own, free] = [playedBy(view, seat), freeFor(view, seat)];
  if (!own.some(isAlive)) {
    const waiting = leftBehind.find((each) => each.seat === seat);
    if (waiting) return hint([isolated(waiting.name), " is at home until sent in by the GM. You can watch and chat meanwhile."]);
    const wayBack = own.length === 0 && drawWayBack(view, seat ?? "", send);
    if (free.length > 0)
      return [wayBack, html("h2", {}, "Pick your combatant"), drawClaims(view, free, { send, select })];
    const wanted = own.length === 0 ? "a combatant" : "another combatant";
    return [wayBack, hint(`The GM has yet to offer you ${wanted}. You can watch and chat meanwhile.`)];
  }
  const selectedIsFree = free.find(({ id }) => id === selected);
  if (selectedIsFree) return drawClaims(view, [selectedIsFree], { send, select });
  const mayChange = free.length > 0 || view.status === "setup";
  const change = mayChange && button("Pick another, or give one back", openSeat, { class: "small quiet" });
  if (view.status === "setup") {
    const faceless = own.find(({ id, image }) => id === selected && !image);
    return [
      hint("You are in. The GM will start the fight. To point something out, press and hold it on the board."),
      faceless && button("Choose a portrait", () => choosePortrait(faceless.id), { "data-key": faceless.id }),
      change,
    ];
  }
  if (ready.includes(selected ?? "")) return change;
  const [next] = ready;
  const sittingOut = own.flatMap((combatant) => whySittingOut(combatant) ?? []);
  if (next === undefined)
    return [...sittingOut, sittingOut.length < own.length && hint(whyIdle(view, own)), change];
  const name = isolated(view.combatants[next].name);
  return [button(["Act with ", name], () => select(next), { class: "primary" }), ...sittingOut];
}

/**
 * @param {View} view
 * @param {Combatant[]} own
 */
function whyIdle({ turn, pending, combatants }, own) {
  if (own.every(({ health }) => health === "down")) return "You are down. You can still watch and chat.";
  if (own.every((each) => each.stand_in)) return "A bot takes your turns until you take over.";
  const deciding = combatants[pending ?? ""];
  if (deciding) return ["Waiting for ", isolated(deciding.name), " to decide."];
  if (own.some(({ side }) => side === turn)) return "You can do no more this turn. Waiting for the others.";
  return "Nothing to do until your turn. This tab's title will say when.";
}
