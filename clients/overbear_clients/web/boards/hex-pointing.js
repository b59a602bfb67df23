/**
 * Who stands where on the hex map, and what pointing at a hex would do.
 *
 * @import { Move, View } from "../protocol.js"
 * @import { BoardState } from "./board.js"
 * @import { Stand } from "./token-layer.js"
 */
import { aimedAtPlace, untried } from "./aims.js";
import { groupBy } from "./geometry.js";
import { centreOf } from "./hex-grid.js";
import { terrainOf } from "./terrain.js";

/** How far from the middle of a hex each stands, when it is shared. */
const ELBOW_ROOM = 14;

/**
 * @param {View} view
 * @returns {Map<string, Stand>} By combatant, for those on the map.
 */
export function standsOf({ combatants }) {
  const crowds = groupBy(Object.values(combatants).filter(({ at }) => at), ({ at }) => `${at}`);
  return new Map(
    [...crowds].flatMap(([hex, crowd]) => {
      const [{ x, y }, crowded] = [centreOf(hex), crowd.length > 1];
      return crowd.map(({ id }, index) => {
        const [angle, reach] = [0.55 + Math.PI * (1 + (2 * index) / crowd.length), crowded ? ELBOW_ROOM : 0];
        return [id, { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle), crowded }];
      });
    }),
  );
}

/**
 * The move that pointing at an empty hex stands for: the power in hand, a door, or else a walk.
 * @param {BoardState} state
 * @param {string} hex
 * @returns {Move | undefined}
 */
export function moveAtHex({ view, selected: actor, moves, proposed, aiming }, hex) {
  if (!actor || moves.length === 0) return undefined;
  if (aiming.held && aiming.aim?.at) return proposed?.command.at === hex ? proposed : aimedAtPlace(aiming.aim, hex);
  const legal = moves.filter(({ refused }) => !refused);
  const walk = legal.find(({ command }) => command.to === hex);
  const door = legal.find(({ command }) => command.do === "door" && command.at === hex);
  // An open door is there to be walked through, unless the reader has taken up the verb.
  const listed = proposed?.command.do === "door" ? (door ?? walk) : (walk ?? door);
  if (listed) return listed;
  const { kind, open } = terrainOf(view)[hex] ?? {};
  if (kind === "door" && !open) return untried({ do: "door", actor, at: hex, open: true }, `Open the door in ${hex}`);
  return untried({ do: "move", actor, to: hex }, `Move to ${hex}`);
}
