/**
 * Where a picture lies under the hex grid. A placing is in hexes across, from the centre of hex 0101.
 *
 * @import { MapPicture } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 * @import { HexMap } from "./hex-grid.js"
 * @typedef {Box} Placing
 */
import { clamp } from "./geometry.js";
import { centreOf, HEX_RADIUS } from "./hex-grid.js";

const ACROSS = Math.sqrt(3) * HEX_RADIUS;
const COLUMN_STEP = Math.sqrt(3) / 2;
const MOST_HEXES = 99;
const CORNER = { x: -0.5, y: -0.75 };

/**
 * A picture of so many squares, from the grid's corner.
 * @param {number} width
 * @param {number} aspect Its height over its width.
 * @returns {Placing}
 */
export function squaresWide(width, aspect) {
  return { ...CORNER, width, height: width * aspect };
}

/**
 * @param {MapPicture | undefined} map
 * @returns {Placing | null} Null for a picture that has not been aligned.
 */
export function placingOf(map) {
  const { x = 0, y = 0, width, height } = map ?? {};
  return width && height ? { x, y, width, height } : null;
}

/**
 * @param {HexMap} grid
 * @returns {Placing}
 */
export function wholeGrid({ columns, rows }) {
  const corner = HEX_RADIUS / ACROSS;
  return { x: -corner, y: -1, width: (columns - 1) * COLUMN_STEP + 2 * corner, height: rows + 0.5 };
}

/**
 * The columns and rows that reach a picture's far edges.
 * @param {Placing} placing
 */
export function gridCovering({ x, y, width, height }) {
  const count = (/** @type {number} */ last) => clamp(Math.floor(last) + 1, 1, MOST_HEXES);
  return { columns: count((x + width) / COLUMN_STEP), rows: count(y + height + 0.5) };
}

/**
 * @param {Placing} placing
 * @returns {Box} In the drawing's units.
 */
export function boxOf({ x, y, width, height }) {
  const origin = centreOf("0101");
  return { x: origin.x + x * ACROSS, y: origin.y + y * ACROSS, width: width * ACROSS, height: height * ACROSS };
}

/**
 * @param {Point} point In the drawing's units.
 * @returns {Point}
 */
export function inHexes({ x, y }) {
  const origin = centreOf("0101");
  return { x: (x - origin.x) / ACROSS, y: (y - origin.y) / ACROSS };
}
