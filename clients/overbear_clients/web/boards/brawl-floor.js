/**
 * Where everyone stands. `brawl` has no map, so the sides line the walls and each scrum takes the floor between.
 *
 * @import { Combatant, View } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 *
 * @typedef {object} Scrum A pile, or a rush that waits for its victim's swipes.
 * @property {Combatant} victim
 * @property {string[]} attackers
 * @property {string[]} sittingOut
 * @property {"rush" | "struggling" | "overborne" | "got_the_bastard"} stage
 *
 * @typedef {Scrum & {centre: Point, radius: number}} PlacedScrum
 * @typedef {{places: Map<string, Point>, scrums: PlacedScrum[], floor: Box}} Layout
 */
import { boxAround } from "./geometry.js";
import { TOKEN_RADIUS } from "./token.js";

const ACROSS = 62;
const DOWN = 68;
/** Far enough for an arm or an arrow to show between two tokens, and the victim's name to be read. */
const LEAST_RADIUS = 80;
const AROUND_A_SCRUM = TOKEN_RADIUS + 12;
const FEWEST_IN_A_FILE = 4;

/**
 * @param {View} view
 * @returns {Scrum[]}
 */
function scrumsOf({ combatants, board: { rush } }) {
  return Object.values(combatants).flatMap((victim) => {
    const { id, pile } = victim;
    if (pile) return { victim, attackers: pile.members, sittingOut: [], stage: pile.stage };
    if (rush?.target !== id) return [];
    return { victim, attackers: rush.attackers, sittingOut: rush.sitting_out, stage: "rush" };
  });
}

/**
 * @param {View} view
 * @returns {Layout}
 */
export function layOut(view) {
  const found = scrumsOf(view);
  const cell = 2 * (Math.max(LEAST_RADIUS, ...found.map(radiusOf)) + AROUND_A_SCRUM);
  const columns = Math.max(1, Math.ceil(Math.sqrt(found.length)));
  const rows = Math.max(1, Math.ceil(found.length / columns));
  const scrums = found.map((scrum, index) => ({
    ...scrum,
    radius: radiusOf(scrum),
    centre: {
      x: centred(index % columns, columns) * cell,
      y: centred(Math.floor(index / columns), rows) * cell,
    },
  }));

  const places = alongTheWalls(view, (columns * cell + ACROSS) / 2);
  const { x, y, width, height } = boxAround([...places.values()], DOWN / 2 + 12);
  const reach = {
    x: Math.max(-x, x + width, (columns * cell) / 2),
    y: Math.max(-y, y + height, (rows * cell) / 2 + 16),
  };
  for (const { victim, attackers, centre, radius } of scrums) {
    places.set(victim.id, centre);
    // Nobody stands straight below a small pile, where the victim's name hangs.
    attackers.forEach((id, index) => {
      const angle =
        -Math.PI / 2 + ((index + (attackers.length % 2 ? 0 : 0.5)) * 2 * Math.PI) / attackers.length;
      places.set(id, { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) });
    });
  }
  for (const { id, conditions } of Object.values(view.combatants)) if (conditions.includes("fled")) places.delete(id);
  return { places, scrums, floor: around(reach) };
}

/**
 * Each keeps his own place while he is away in a scrum, so that nobody else shuffles up.
 * @param {View} view
 * @param {number} inset From the middle to the nearest file.
 */
function alongTheWalls(view, inset) {
  const everyone = Object.values(view.combatants);
  const depth = Math.max(FEWEST_IN_A_FILE, Math.ceil(Math.sqrt(everyone.length)));
  /** @type {Map<string, Point>} */
  const places = new Map();
  for (const wall of [-1, 1]) {
    const sides = view.sides.filter((_, index) => index % 2 === (wall + 1) / 2);
    const lined = sides.flatMap((name) => everyone.filter(({ side }) => side === name));
    lined.forEach(({ id }, index) => {
      const file = Math.floor(index / depth);
      const y = centred(index % depth, Math.min(depth, lined.length - file * depth)) * DOWN;
      places.set(id, { x: wall * (inset + file * ACROSS), y });
    });
  }
  return places;
}

/** @param {Scrum} scrum */
function radiusOf({ attackers }) {
  return Math.max(LEAST_RADIUS, (attackers.length * ACROSS) / (2 * Math.PI));
}

/**
 * @param {number} index
 * @param {number} count
 */
function centred(index, count) {
  return index - (count - 1) / 2;
}

/** @param {Point} corner */
function around({ x, y }) {
  return { x: -x, y: -y, width: 2 * x, height: 2 * y };
}
