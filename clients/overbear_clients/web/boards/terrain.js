/**
 * What terrain looks like on any board. Each kind has a mark of its own, so that colour is never all that tells.
 *
 * @import { View } from "../protocol.js"
 * @import { Point } from "./board.js"
 * @typedef {{kind: string, depth?: number, damage?: string, open?: boolean}} Terrain
 */
import { svg } from "../ui/dom.js";
import { cased } from "./badges.js";

/** Relative to the middle of a patch about 50 across. */
const MARKS = new Map([
  ["rough", "m-19 5l5-8 6 8zm24-7l4-7h4l4 7zm-7 19l4-6 6 6zm-6-27v.1m24 17v.1m-27 8v.1"],
  ["water", "m-14-7q3.5-4 7 0t7 0 7 0 7 0m-33 10q3.5-4 7 0t7 0 7 0 7 0m-21 10q3.5-4 7 0t7 0 7 0 7 0"],
  ["fire", "m1-15c1 7 10 10 10 19a11 11 0 0 1-22 0c0-3 1-6 4-8 .5 3 2 4 3 4-1-6 0-11 5-15z"],
]);

/**
 * @param {View} view
 * @returns {Record<string, Terrain>} By place. A hex map lists its walls apart.
 */
export function terrainOf({ board }) {
  return board.terrain ?? {};
}

/**
 * @param {string} kind
 * @param {string} outline Of all the ground of this kind, as a path's data.
 * @param {Point[]} middles Where its mark goes, if it has one.
 */
export function drawPatches(kind, outline, middles) {
  const mark = MARKS.get(kind);
  return svg(
    "g",
    { class: `terrain ${kind}`, "data-key": kind, "data-terrain": kind },
    svg("path", { class: "terrain-wash", d: outline }),
    mark && cased("terrain-mark", middles.map(({ x, y }) => `M${x} ${y.toFixed(1)}${mark}`).join("")),
  );
}

/**
 * The lip of a drop, with teeth that point down into it, as a map draws a cliff.
 * @param {[Point, Point][]} edges Clockwise round it.
 */
export function drawLip(edges) {
  const sides = edges.map(([from, to]) => {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const count = Math.max(1, Math.round(length / 10));
    const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
    /** @type {(along: number, inwards: number) => string} */
    const at = (along, inwards) =>
      `${(from.x + x * along - y * inwards).toFixed(1)} ${(from.y + y * along + x * inwards).toFixed(1)}`;
    const teeth = Array.from({ length: count }, (_, index) => {
      const middle = (length * (index + 0.5)) / count;
      return `M${at(middle - 2.5, 0)}L${at(middle, 7)} ${at(middle + 2.5, 0)}z`;
    });
    return `M${at(0, 0)}L${at(length, 0)}${teeth.join("")}`;
  });
  return svg("path", { class: "terrain-lip", d: sides.join("") });
}

/**
 * "a drop of 20 ft", for whoever cannot see it.
 * @param {Terrain} terrain
 */
export function describeTerrain({ kind, depth, damage, open }) {
  if (kind === "door") return open ? "an open door" : "a closed door";
  if (kind === "drop") return depth ? `a drop of ${depth} ft` : "a drop";
  if (kind === "rough") return "rough ground";
  return damage ? `${kind}, ${damage}` : kind;
}
