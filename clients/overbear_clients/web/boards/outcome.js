/**
 * A move's whole outcome in words: what lies in the way, and the chance of each thing that may follow.
 *
 * @import { View } from "../protocol.js"
 * @import { Hazard, Result } from "./aims.js"
 * @import { Foreseen } from "./foresight.js"
 */
import { classes, html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { percent, titled } from "../ui/words.js";
import { DRIVEN, friendsHarmed } from "./aims.js";

/** More would hide the board. The panel's odds have them all. */
const MOST_ROWS = 5;
/** A burst has a row for each whom it catches, with room for a word a result. */
const IN_A_WORD = new Map([
  ["saved", "saves"],
  ["dead", "killed"],
]);

/**
 * Nothing, for a move that neither drives anyone back nor crosses the board.
 * @param {View} view
 * @param {Foreseen} move
 */
export function drawOutcome(view, move) {
  const { preview, results } = move;
  const { hazard, hazards = [], push, fall_back: fallBack, line, caught } = preview ?? {};
  if (!(hazard || hazards.length > 0 || push !== undefined || fallBack || line || caught)) return [];
  /** @type {Hazard[]} */
  const dangers = hazard ? [hazard] : hazards.map((/** @type {{hazard: Hazard}} */ each) => each.hazard);
  const headings = [...new Map(dangers.map((each) => [each.text, each])).values()].map(({ kind, text, damage }) =>
    html("p", { class: "outcome-heading danger" }, icon(kind), titled(text), damage && " damage"),
  );
  if (push === null) headings.push(html("p", { class: "outcome-heading" }, "The way back is blocked"));
  if (line && preview.detail) headings.push(html("p", { class: "outcome-heading" }, preview.detail));
  const isBurst = caught && (caught.length !== 1 || friendsHarmed(move).length > 0);
  const rows = isBurst ? burstRows(view, move) : [...hitRow(move), ...results.map(resultRow)];
  const more = rows.length > MOST_ROWS + 1 && html("li", { class: "soft" }, `and ${rows.length - MOST_ROWS} more`);
  const list = rows.length > 0 && html("ul", {}, more ? rows.slice(0, MOST_ROWS) : rows, more);
  const words = !list && inWords(view, move);
  return [...headings, ...(list ? [list] : []), ...(words ? [html("p", {}, isolated(words))] : [])];
}

/**
 * The chance that a move drives someone to where its preview shows, if the reader may know it.
 * @param {Foreseen} move
 * @param {string} [kind] Of result, where there is a choice of places.
 */
export function chanceToDrive({ command, results }, kind) {
  const wanted = kind ? [kind] : DRIVEN;
  const found = results.find((each) => each.who === command.target && wanted.includes(each.kind));
  return found ? percent(found.chance) : "";
}

/** @param {Foreseen} move */
function hitRow({ chance, preview }) {
  return chance && preview.distance ? [resultRow({ kind: "hit", chance, text: "to hit" })] : [];
}

/** @param {Omit<Result, "who">} result */
function resultRow({ kind, chance, text }) {
  const look = classes("outcome-result", DRIVEN.includes(kind) && "driven");
  return html("li", { class: look }, html("b", {}, percent(chance)), " ", isolated(text));
}

/**
 * Friends come first, so that they are never among those left off.
 * @param {View} view
 * @param {Foreseen} move
 */
function burstRows({ combatants }, move) {
  const friends = friendsHarmed(move);
  return [...new Set([...friends, ...move.preview.caught])].map((id) => {
    const chances = move.results
      .filter(({ who }) => who === id)
      .map(({ kind, chance }) => `${percent(chance)}\u00a0${IN_A_WORD.get(kind) ?? kind}`);
    const mark = friends.includes(id) && html("span", { class: "outcome-friend" }, "friend");
    return html("li", {}, html("b", {}, isolated(combatants[id]?.name ?? "")), " ", mark, " ", chances.join(" · "));
  });
}

/**
 * Against a closed sheet there are no chances, but the ground is there for all to see.
 * @param {View} view
 * @param {Foreseen} move
 */
function inWords({ combatants }, { command, preview }) {
  const name = combatants[command.target ?? ""]?.name;
  if (preview.caught?.length === 0) return "It would catch nobody in sight.";
  if (preview.hazards) {
    const cost = Math.min(...preview.hazards.map((/** @type {{cost: number}} */ each) => each.cost));
    return `${cost} Impact would drive ${name} there.`;
  }
  const into = preview.hazard ? "there" : preview.fouls && `into ${combatants[preview.fouls]?.name}`;
  const blow = preview.push ? "A hit" : preview.fall_back && "A stunning blow";
  return into && blow ? `${blow} would drive ${name} ${into}.` : "";
}
