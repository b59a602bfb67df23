/** @import { Combatant, View } from "../protocol.js" */
import { healthClass, healthShare, healthText, isOut, portrait, sideClass, sideMark } from "../boards/token.js";
import { classes, html, isolated, svg } from "../ui/dom.js";

const FATES = ["dead", "fled", "fallen", "surrendered"];
const MOST_SIDES = 6;
/** How many combatants a side lists, by the number of sides that share its edge of the screen. */
const MOST_LISTED = [10, 4, 2];

/**
 * A card for each side: who plays it, and how it stands.
 * @param {View} view
 */
export function drawSideCards(view) {
  const sides = view.sides.slice(0, MOST_SIDES);
  return sides.map((side) => drawCard(view, side, MOST_LISTED[Math.ceil(sides.length / 2) - 1]));
}

/**
 * @param {View} view
 * @param {string} side
 * @param {number} room
 */
function drawCard(view, side, room) {
  const members = Object.values(view.combatants).filter((each) => each.side === side);
  const standing = members.filter((each) => !isOut(each));
  // Each counts alike, since spectators may know only roughly how hurt he is.
  const health = standing.reduce((sum, each) => sum + healthShare(each), 0) / members.length;
  const listed = members.length > room ? [...standing, ...members.filter(isOut)].slice(0, room) : members;
  const isActing = view.status === "playing" && view.victor === null && view.turn === side;
  return html(
    "div",
    { class: classes("side-card", sideClass(view, side), isActing && "acting"), "data-key": side },
    html(
      "div",
      { class: "side-plate" },
      sideMark(view, side),
      html("h3", {}, isolated(side)),
      html("b", { class: "side-count" }, standing.length, html("small", {}, `/${members.length}`)),
      html("p", {}, playersOf(view, side, members).flatMap((name, index) => [index > 0 && ", ", isolated(name)])),
      drawBar(health, "side-health"),
    ),
    html(
      "ul",
      {},
      listed.map((each) => drawMember(view, each)),
      listed.length < members.length && html("li", { class: "more" }, `and ${members.length - listed.length} more`),
    ),
  );
}

/**
 * @param {View} view
 * @param {string} side
 * @param {Combatant[]} members
 */
function playersOf({ seats }, side, members) {
  const played = new Set(members.map(({ seat }) => seat));
  const players = Object.entries(seats).filter(([seat, player]) => played.has(seat) || player.side === side);
  if (players.length > 0) return players.map(([, { name }]) => name);
  return members.every(({ offered, seat }) => offered && !seat) ? [] : [played.has("bot") ? "Bots" : "GM"];
}

/**
 * @param {View} view
 * @param {Combatant} combatant
 */
function drawMember(view, combatant) {
  const [share, player] = [healthShare(combatant), view.seats[combatant.seat ?? ""]];
  const fate = combatant.conditions.find((each) => FATES.includes(each));
  return html(
    "li",
    { class: classes(isOut(combatant) && "out"), "data-key": combatant.id },
    portrait(combatant, view),
    html("b", {}, isolated(combatant.name), player && html("small", {}, " ", isolated(player.name))),
    html("span", {}, fate ?? healthText(combatant)),
    drawBar(share, classes("member-health", healthClass(share))),
  );
}

/**
 * @param {number} share
 * @param {string} look
 */
function drawBar(share, look) {
  const fill = svg("rect", { width: `${(100 * share).toFixed(1)}%`, height: "100%" });
  return svg("svg", { class: look, "aria-hidden": true }, fill);
}
