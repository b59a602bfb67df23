/**
 * The large button, which says who does what to whom, and End turn beside it.
 *
 * @import { Move, View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { CommandSender } from "./command-sender.js"
 * @import { MovePicker } from "./move-picker.js"
 */
import { friendsHarmed, isPower } from "../boards/aims.js";
import { canAct, turnKey } from "../turns.js";
import { button, captionedButton } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { percent, signed } from "../ui/words.js";
import { FOLDED_VERBS } from "./more-moves.js";

const HELPERS_NAMED = 3;

/**
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 * @param {View} view
 * @param {(id: string) => void} select
 */
export function drawMainRow(picker, sender, view, select) {
  const { actor, proposed } = picker;
  return html(
    "div",
    { class: "main-row", "data-key": `${turnKey(view)} ${actor.id}` },
    proposed ? drawMainButton(picker, sender, view, proposed) : drawInItsPlace(picker, view, select),
    drawEndTurn(picker, sender),
  );
}

/**
 * An ending that gives something up goes to the large button first, with its warning, and leaves a way back here.
 * So does a way out of the fight.
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 */
function drawEndTurn(picker, sender) {
  const [ending] = picker.movesOf("end_turn");
  if (!ending) return null;
  const attributes = { class: "end-turn", "data-key": "end", "aria-disabled": sender.busy };
  const isLeaving = picker.verb === "end_turn" ? ending.warning : FOLDED_VERBS.includes(picker.verb ?? "");
  if (isLeaving) return button("Not yet", () => picker.suggest(), attributes);
  const end = () => (ending.warning ? picker.propose(ending) : sender.send(ending.command));
  return captionedButton("End turn", picker.actor.name, end, attributes);
}

/**
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 * @param {View} view
 * @param {Move} move
 */
function drawMainButton(picker, sender, { combatants }, move) {
  const helpers = (move.command.with ?? []).map((id) => combatants[id]?.name ?? "");
  const named = helpers.length > HELPERS_NAMED ? `${helpers.length} others` : helpers.join(", ");
  const unseen = (/** @type {string} */ text) => html("span", { class: "unseen" }, text);
  const modifier = move.command.modifier ? ` at ${signed(Number(move.command.modifier))}` : "";
  const atAlly = picker.harmsAlly(move);
  const words = html(
    "span",
    { class: "main-words" },
    html("small", {}, isolated(picker.actor.name), named && [" with ", isolated(named)], unseen(": ")),
    html("span", {}, isolated(move.label), modifier, atAlly && `, ${allyWords(move)}`),
  );
  const chance = chanceText(picker.odds?.chance ?? move.chance);
  const barred = sender.busy || picker.objection !== null;
  return button(
    [words, chance && html("span", { class: "chance" }, unseen(", "), chance)],
    () => barred || sender.send(move.command),
    {
      class: classes("main-action", atAlly ? "danger" : "primary"),
      "aria-disabled": barred,
      "data-key": "main",
    },
  );
}

/**
 * What to do next, while there is no move to press.
 * @param {MovePicker} picker
 * @param {View} view
 * @param {(id: string) => void} select
 */
function drawInItsPlace(picker, view, select) {
  const { actor, supported, verb } = picker;
  const legal = picker.offered.filter(({ refused }) => !refused);
  const say = (/** @type {Child} */ words) =>
    html("p", { class: "main-prompt" }, html("span", {}, words));
  if (verb === null && supported) {
    const name = isolated(supported.name);
    if (!canAct(view, supported.id)) return say(["Supporting ", name, ": waiting"]);
    return button(html("span", {}, "Act with ", name), () => select(supported.id), { class: "primary" });
  }
  if (verb === null && view.victor !== null) return say("No foe is left standing");
  if (verb === null) return say(picker.verbs.release ? "Holding on" : "Nothing is due");
  const { aim } = picker.aiming;
  if (aim && isPower(aim) && !aim.refused) return say(["Aim ", isolated(aim.label), " on the board"]);
  if (legal.length === 0) return say(aim && !aim.refused ? "No foe in range" : "Not possible now");
  if (actor.impact) return say(`Spend your ${actor.impact} Impact`);
  if (legal.every((move) => picker.harmsAlly(move))) return say("No foe in reach");
  return say(legal.every(({ command }) => command.to) ? "Pick where, on the board" : "Pick one, below");
}

/** @param {Move} move One that harms the actor's own side. */
export function allyWords(move) {
  return friendsHarmed(move).length > 0 ? "friends too" : "your ally";
}

/** @param {string | null | undefined} chance */
export function chanceText(chance) {
  return chance && chance !== "1/1" ? percent(chance) : "";
}
