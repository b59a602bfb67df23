/**
 * The walls and terrain of a hex map: one layer, over the ground and under all else.
 *
 * @import { View } from "../protocol.js"
 * @import { Terrain } from "./terrain.js"
 */
import { classes, svg } from "../ui/dom.js";
import { pill } from "./badges.js";
import { boxAround, distance, groupBy, middleOf } from "./geometry.js";
import { centreOf, edgesRound, mortar, neighbours, outlines } from "./hex-grid.js";
import { drawLip, drawPatches, terrainOf } from "./terrain.js";

/** A map that is speckled with more hazards than this would be all labels. */
const MOST_FIGURES = 200;

/** @param {View} view */
export function drawHexTerrain(view) {
  const [terrain, { walls }] = [terrainOf(view), view.board];
  const { door: doors = [], ...ground } = Object.fromEntries(groupBy(Object.keys(terrain), (hex) => terrain[hex].kind));
  const masonry = new Set([...walls, ...doors]);
  return [
    Object.entries(ground).map(([kind, hexes]) => drawPatches(kind, outlines(hexes), hexes.map(centreOf))),
    ground.drop && drawLip(edgesRound(ground.drop)),
    svg("path", { class: "hex-walls", d: outlines(walls, 1.5) }),
    svg("path", { class: "hex-mortar", d: mortar(walls) }),
    doors.map((hex) => drawDoor(hex, terrain[hex], masonry)),
    stretches(terrain).slice(0, MOST_FIGURES).map((hexes) => drawFigure(hexes, terrain[hexes[0]])),
  ];
}

/**
 * Between two posts: a leaf across the way, or swung aside.
 * @param {string} hex
 * @param {Terrain} door
 * @param {Set<string>} masonry
 */
function drawDoor(hex, { open }, masonry) {
  const { x, y } = centreOf(hex);
  const leaf = [svg("rect", { y: -6, width: 42, height: 12, rx: 1.5 }), svg("path", { d: "M10-6v12M32-6v12M21 0v.1" })];
  const hung = `translate(-21 0) ${open ? "rotate(-48) scale(0.8 0.55)" : ""}`;
  return svg(
    "g",
    {
      class: classes("hex-door", open && "open"),
      transform: `translate(${x} ${y}) rotate(${lieOfWall(hex, masonry)})`,
      "data-key": hex,
      "data-terrain": open ? "open door" : "closed door",
    },
    open && svg("path", { class: "hex-door-swing", d: "M21 0A42 42 0 0 0 6-26" }),
    svg("g", { class: "hex-door-leaf", transform: hung }, leaf),
    svg("path", { class: "hex-walls", d: "M-30-9h9v18h-9zM21-9h9v18h-9z" }),
  );
}

/**
 * The angle, in degrees, at which a wall runs through a hex. Angles are doubled for the mean, since opposite
 * neighbours lie on one line.
 * @param {string} hex
 * @param {Set<string>} masonry
 */
function lieOfWall(hex, masonry) {
  const middle = centreOf(hex);
  let [across, down] = [0, 0];
  for (const { x, y } of neighbours(hex).filter((each) => masonry.has(each)).map(centreOf)) {
    const doubled = 2 * Math.atan2(y - middle.y, x - middle.x);
    [across, down] = [across + Math.cos(doubled), down + Math.sin(doubled)];
  }
  return Math.hypot(across, down) < 0.01 ? 0 : Math.round((Math.atan2(down, across) * 90) / Math.PI);
}

/** @param {Terrain | undefined} terrain */
function figureOf(terrain) {
  return terrain?.depth ? `${terrain.depth} ft` : terrain?.damage;
}

/**
 * Each run of touching hexes that have the same depth or the same damage.
 * @param {Record<string, Terrain>} terrain
 */
function stretches(terrain) {
  const left = new Set(Object.keys(terrain).filter((hex) => figureOf(terrain[hex])));
  const found = [];
  for (const first of left) {
    left.delete(first);
    const stretch = [first];
    for (const hex of stretch) {
      const alike = neighbours(hex).filter((each) => figureOf(terrain[each]) === figureOf(terrain[first]));
      stretch.push(...alike.filter((each) => left.delete(each)));
    }
    found.push(stretch);
  }
  return found;
}

/**
 * @param {string[]} stretch
 * @param {Terrain} terrain
 */
function drawFigure(stretch, terrain) {
  const centres = stretch.map(centreOf);
  const middle = middleOf(boxAround(centres, 0));
  const { x, y } = centres.reduce((best, each) => (distance(each, middle) < distance(best, middle) ? each : best));
  return pill({ x, y: y + (terrain.depth ? 0 : 19) }, figureOf(terrain) ?? "", "quiet");
}
