/**
 * Where hexes are drawn: flat-topped, labelled column then row, odd columns half a hex lower (H1).
 *
 * @import { View } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 * @typedef {{columns: number, rows: number, walls: string[]}} HexMap
 */
import { svg } from "../ui/dom.js";
import { boxAround, distance } from "./geometry.js";

export const HEX_RADIUS = 32;
const HEIGHT = Math.sqrt(3) * HEX_RADIUS;
const COLUMN_STEP = 1.5 * HEX_RADIUS;

/**
 * @param {number} column
 * @param {number} row
 */
function labelOf(column, row) {
  return String(column).padStart(2, "0") + String(row).padStart(2, "0");
}

/**
 * @param {string} hex
 * @returns {[column: number, row: number]}
 */
function coordinates(hex) {
  return [Number(hex.slice(0, 2)), Number(hex.slice(2))];
}

/**
 * @param {string} hex
 * @returns {Point}
 */
export function centreOf(hex) {
  const [column, row] = coordinates(hex);
  return { x: column * COLUMN_STEP, y: (row + (column % 2) / 2) * HEIGHT };
}

/**
 * The hex so many columns and rows away, or null off the map.
 * @param {HexMap} map
 * @param {string} hex
 * @param {number} right
 * @param {number} down
 */
export function shifted(map, hex, right, down) {
  const [column, row] = coordinates(hex);
  return onMap(map, column + right, row + down);
}

/**
 * @param {HexMap} map
 * @param {number} column
 * @param {number} row
 */
function onMap({ columns, rows }, column, row) {
  return column >= 1 && column <= columns && row >= 1 && row <= rows ? labelOf(column, row) : null;
}

/**
 * The six round a hex, clockwise from the one above, whether or not they are on the map.
 * @param {string} hex
 */
export function neighbours(hex) {
  const [column, row] = coordinates(hex);
  const lower = row + (column % 2);
  const around = [[0, row - 1], [1, lower - 1], [1, lower], [0, row + 1], [-1, lower], [-1, lower - 1]];
  return around.map(([right, down]) => labelOf(column + right, down));
}

/**
 * @param {string} one
 * @param {string} other
 */
export function stepsBetween(one, other) {
  const [from, to] = [centreOf(one), centreOf(other)];
  const [across, down] = [Math.abs(to.x - from.x) / COLUMN_STEP, Math.abs(to.y - from.y) / HEIGHT];
  return Math.round(across + Math.max(0, down - across / 2));
}

/**
 * @param {HexMap} map
 * @param {string} middle
 * @param {number} steps
 */
export function hexesWithin(map, middle, steps) {
  const near = hexesIn(map, boxAround([centreOf(middle)], (steps + 1) * HEIGHT));
  return near.filter((hex) => stepsBetween(middle, hex) <= steps);
}

/**
 * The sides that part some hexes from all others, each running clockwise round its hex.
 * @param {string[]} hexes
 * @returns {[Point, Point][]}
 */
export function edgesRound(hexes) {
  const inside = new Set(hexes);
  return hexes.flatMap((hex) => {
    const { x, y } = centreOf(hex);
    const corner = (/** @type {number} */ index) => {
      const angle = ((index - 2) * Math.PI) / 3;
      return { x: x + HEX_RADIUS * Math.cos(angle), y: y + HEX_RADIUS * Math.sin(angle) };
    };
    return neighbours(hex).flatMap((other, side) => (inside.has(other) ? [] : [[corner(side), corner(side + 1)]]));
  });
}

/**
 * The line round some hexes, as one path's data.
 * @param {string[]} hexes
 */
export function border(hexes) {
  const written = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return edgesRound(hexes)
    .map(([from, to]) => `M${written(from)}L${written(to)}`)
    .join("");
}

/**
 * @param {HexMap} map
 * @param {Point} point
 */
export function hexAt(map, point) {
  const left = Math.floor(point.x / COLUMN_STEP);
  const [nearest] = [left, left + 1]
    .flatMap((column) => onMap(map, column, Math.round(point.y / HEIGHT - (column % 2) / 2)) ?? [])
    .sort((one, other) => distance(centreOf(one), point) - distance(centreOf(other), point));
  return nearest && distance(centreOf(nearest), point) <= HEX_RADIUS ? nearest : null;
}

/**
 * The outlines of some hexes, as one path's data.
 * @param {Iterable<string>} hexes
 * @param {number} [inset]
 */
export function outlines(hexes, inset = 0) {
  const radius = HEX_RADIUS - inset;
  const [half, rise] = [radius / 2, ((Math.sqrt(3) * radius) / 2).toFixed(2)];
  const shape = `l${half}-${rise}h${radius}l${half} ${rise}l-${half} ${rise}h-${radius}z`;
  return Array.from(hexes, centreOf)
    .map(({ x, y }) => `M${x - radius} ${y.toFixed(2)}${shape}`)
    .join("");
}

/**
 * The joints that make wall hexes look like masonry, as one path's data.
 * @param {string[]} walls
 */
export function mortar(walls) {
  const joints = "m-23-14h46m8 14h-62m8 14h46M";
  const uprights = "m0-27v13m-12 0v14m24-14v14m-12 0v14m-12 0v13m24-13v13";
  return walls
    .map(centreOf)
    .map(({ x, y }) => `M${x} ${y}${joints}${x} ${y}${uprights}`)
    .join("");
}

/** @param {HexMap} map */
export function boundsOf({ columns, rows }) {
  const corners = ["0101", "0201", labelOf(1, rows), labelOf(columns, rows)];
  return boxAround(corners.map(centreOf), 2 * HEX_RADIUS);
}

/**
 * Every hex that may show in `box`.
 * @param {HexMap} map
 * @param {Box} [box]
 */
export function hexesIn(map, { x, y, width, height } = boundsOf(map)) {
  /** @type {(from: number, to: number, count: number) => number[]} */
  const between = (from, to, count) =>
    Array.from({ length: count }, (_, index) => index + 1).filter((each) => each > from - 1 && each < to + 1);
  const rows = between(y / HEIGHT, (y + height) / HEIGHT, map.rows);
  const columns = between(x / COLUMN_STEP, (x + width) / COLUMN_STEP, map.columns);
  return columns.flatMap((column) => rows.map((row) => labelOf(column, row)));
}

/** @param {string} hex */
export function drawLabel(hex) {
  const { x, y } = centreOf(hex);
  return svg("text", { x, y: (y - HEIGHT / 2 + 9).toFixed(1), "data-hex": hex, "data-key": hex }, hex);
}

/**
 * @param {Element} labels Holds what `drawLabel` drew.
 * @param {View} view
 */
export function hideLabelsUnderTokens(labels, { combatants }) {
  const taken = new Set(Object.values(combatants).map(({ at }) => at));
  for (const label of labels.children) label.classList.toggle("covered", taken.has(label.textContent));
}
