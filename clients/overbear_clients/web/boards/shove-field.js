/**
 * Where everything stands on the field. A lane or a rank is as large as its fullest zone needs, so that the
 * press has room and empty ground takes little. Rank 1 is at the bottom.
 *
 * @import { Combatant, View } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 * @typedef {{zones: Map<string, Box>, places: Map<string, Point>, bounds: Box}} FieldLayout
 */
import { boxAround, groupBy, grown, middleOf } from "./geometry.js";

const EMPTY = { width: 84, height: 56 };
const SLOT = { width: 68, height: 80 };
const PADDING = { width: 20, height: 6 };
/** Room around the zones for the home edges. */
export const MARGIN = 22;
const FEWEST_ABREAST = 4;

/**
 * @param {View} view
 * @returns {FieldLayout}
 */
export function layOut({ board, combatants }) {
  const crowds = groupBy(Object.values(combatants).filter(({ at }) => at), ({ at }) => `${at}`);
  const formations = new Map([...crowds].map(([zone, crowd]) => [zone, formUp(crowd)]));
  const widths = Array(board.lanes).fill(EMPTY.width);
  const heights = Array(board.ranks).fill(EMPTY.height);
  for (const [zone, rows] of formations) {
    const [column, row] = [zone.charCodeAt(0) - 65, board.ranks - Number(zone.slice(1))];
    const abreast = Math.max(...rows.map(({ length }) => length));
    widths[column] = Math.max(widths[column], abreast * SLOT.width + PADDING.width);
    heights[row] = Math.max(heights[row], rows.length * SLOT.height + PADDING.height);
  }

  const [lefts, tops] = [edges(widths), edges(heights)];
  /** @type {FieldLayout["zones"]} */
  const zones = new Map();
  for (const [row, height] of heights.entries()) {
    for (const [column, width] of widths.entries()) {
      const name = `${String.fromCharCode(65 + column)}${board.ranks - row}`;
      zones.set(name, { x: lefts[column], y: tops[row], width, height });
    }
  }
  const places = new Map([...zones].flatMap(([zone, box]) => placesIn(box, formations.get(zone) ?? [])));
  const whole = { x: 0, y: 0, width: lefts[board.lanes], height: tops[board.ranks] };
  return { zones, places, bounds: grown(whole, MARGIN) };
}

/** @param {number[]} lengths */
function edges(lengths) {
  let sum = 0;
  return [0, ...lengths.map((length) => (sum += length))];
}

/**
 * The rows of a zone from the top: each side has its own, towards its home edge.
 * @param {Combatant[]} crowd
 */
function formUp(crowd) {
  const abreast = Math.max(FEWEST_ABREAST, Math.ceil(1.3 * Math.sqrt(crowd.length)));
  const sides = [...groupBy(crowd, ({ side }) => side).values()].sort(([a], [b]) => b.home - a.home);
  return sides.flatMap((members) => {
    const line = shoulderToShoulder(members);
    const rows = Array.from({ length: Math.ceil(line.length / abreast) }, (_, row) =>
      line.slice(row * abreast, (row + 1) * abreast),
    );
    return members[0].home === 1 ? rows : rows.reverse();
  });
}

/**
 * An order in which linked allies stand side by side, as far as a line allows.
 * @param {Combatant[]} members
 */
function shoulderToShoulder(members) {
  const left = new Map(members.map((member) => [member.id, member]));
  const partners = (/** @type {Combatant} */ { engaged }) =>
    /** @type {string[]} */ (engaged).flatMap((id) => left.get(id) ?? []);
  /** @type {Combatant[]} */
  const line = [];
  while (left.size > 0) {
    const [last, waiting] = [line.at(-1), [...left.values()]];
    const next = (last && partners(last)[0]) ?? waiting.find((one) => partners(one).length < 2) ?? waiting[0];
    left.delete(next.id);
    line.push(next);
  }
  return line;
}

/**
 * @param {Box} box
 * @param {Combatant[][]} rows
 * @returns {[string, Point][]}
 */
function placesIn(box, rows) {
  const centre = middleOf(box);
  return rows.flatMap((row, down) =>
    row.map(({ id }, across) => {
      const x = centre.x + (across - (row.length - 1) / 2) * SLOT.width;
      const y = centre.y + (down - (rows.length - 1) / 2) * SLOT.height - 1;
      return /** @type {[string, Point]} */ ([id, { x, y }]);
    }),
  );
}

/**
 * @param {FieldLayout} field
 * @param {Point} point
 */
export function zoneAt({ zones }, point) {
  const holds = (/** @type {Box} */ { x, y, width, height }) =>
    point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  return [...zones].find(([, box]) => holds(box))?.[0];
}

/**
 * The box round some zones, or round the whole field if there are none.
 * @param {FieldLayout} field
 * @param {(string | null | undefined)[]} names Whatever is no zone is passed over.
 * @param {number} margin
 */
export function boxAroundZones({ zones, bounds }, names, margin) {
  const corners = names
    .flatMap((name) => zones.get(name ?? "") ?? [])
    .flatMap(({ x, y, width, height }) => [
      { x, y },
      { x: x + width, y: y + height },
    ]);
  return corners.length > 0 ? boxAround(corners, margin) : bounds;
}
