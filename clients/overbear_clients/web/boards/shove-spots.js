/**
 * What can be pointed at on the field of a shove, and how the arrow keys get from one such spot to another.
 *
 * @import { Move, View } from "../protocol.js"
 * @import { Point } from "./board.js"
 * @import { FieldLayout } from "./shove-field.js"
 * @import { Link } from "./shove-marks.js"
 * @typedef {{kind: "combatant" | "zone" | "link", id: string}} Spot
 * @typedef {Spot & {at: Point}} PlacedSpot
 */
import { describeTerrain, terrainOf } from "./terrain.js";
import { describeCombatant } from "./token.js";

/** How much further a spot counts as being for lying off to one side. */
const SIDEWAYS = 3;

/**
 * @param {EventTarget | null} target
 * @returns {Spot | null}
 */
export function spotUnder(target) {
  for (const kind of /** @type {const} */ (["combatant", "link", "zone"])) {
    const id = target instanceof Element && target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`);
    if (id) return { kind, id };
  }
  return null;
}

/**
 * A zone's spot is at the middle of its top, where no token stands.
 * @param {FieldLayout} field
 * @param {Link[]} links
 * @returns {PlacedSpot[]}
 */
export function spotsOf({ zones, places }, links) {
  /** @type {(kind: Spot["kind"], id: string, at: Point) => PlacedSpot} */
  const spot = (kind, id, at) => ({ kind, id, at });
  return [
    ...[...places].map(([id, at]) => spot("combatant", id, at)),
    ...links.map(({ key, middle }) => spot("link", key, middle)),
    ...[...zones].map(([zone, { x, y, width }]) => spot("zone", zone, { x: x + width / 2, y })),
  ];
}

/**
 * @param {PlacedSpot[]} spots
 * @param {PlacedSpot} from
 * @param {Point} direction
 */
export function nextSpot(spots, from, { x: right, y: down }) {
  let [best, least] = [from, Infinity];
  for (const spot of spots) {
    const [x, y] = [spot.at.x - from.at.x, spot.at.y - from.at.y];
    const ahead = x * right + y * down;
    const cost = ahead + SIDEWAYS * Math.abs(x * down - y * right);
    if (ahead > 0 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}

/**
 * A spot in words, for a screen reader.
 * @param {View} view
 * @param {Spot} spot
 * @param {Move} [move] What pointing at it would do.
 */
export function describeSpot(view, { kind, id }, move) {
  if (kind !== "combatant") {
    const terrain = terrainOf(view)[id];
    return [move?.label ?? id, terrain && describeTerrain(terrain)].filter(Boolean).join(", ");
  }
  const combatant = view.combatants[id];
  const partners = combatant.engaged.map((/** @type {string} */ other) => view.combatants[other].name).join(", ");
  return `${describeCombatant(combatant)}, in ${combatant.at}${partners && `, Engaged with ${partners}`}`;
}
