/**
 * The walls, drops and fire among the zones of a shove, and what a push would drive someone into.
 *
 * @import { Move, View } from "../protocol.js"
 * @import { Hazard } from "./aims.js"
 * @import { Box, Point } from "./board.js"
 * @import { Foreseen } from "./foresight.js"
 * @import { FieldLayout } from "./shove-field.js"
 */
import { svg } from "../ui/dom.js";
import { pill } from "./badges.js";
import { grown, middleOf } from "./geometry.js";
import { chanceToDrive } from "./outcome.js";
import { zoneAt } from "./shove-field.js";
import { arrow } from "./shove-marks.js";
import { drawLip, drawPatches, terrainOf } from "./terrain.js";

/** The room that one mark of fire has, and the size of a brick. */
const PATCH = 56;
const BRICK = { width: 24, height: 13 };
/** The result that each hazard leads to. */
const FATES = { drop: "fallen", fire: "burned" };

/**
 * @param {View} view
 * @param {FieldLayout} field
 */
export function drawZoneTerrain(view, field) {
  const terrain = terrainOf(view);
  const kindAt = (/** @type {Point} */ point) => terrain[zoneAt(field, point) ?? ""]?.kind;
  return Object.entries(terrain).map(([zone, { kind }]) => {
    const box = /** @type {Box} */ (field.zones.get(zone));
    const { x, y, width, height } = box;
    // Drops that touch are one, with no lip between them.
    const lips = kind === "drop" ? sidesOf(box).filter((side) => kindAt(justOutside(side)) !== "drop") : [];
    return svg(
      "g",
      { "data-key": zone },
      drawPatches(kind, `M${x} ${y}h${width}v${height}h${-width}z`, patchesOf(box)),
      kind === "wall" && svg("path", { class: "hex-mortar", d: mortar(box) }),
      lips.length > 0 && drawLip(lips),
      kind === "drop" && pill(middleOf(box), `Drop ${zone}`, "quiet"),
    );
  });
}

/**
 * The zones with a hazard that a move would, or could, put someone in.
 * @param {Move | null} move
 * @returns {string[]}
 */
export function hazardsOf(move) {
  const { hazard, to, hazards = [] } = move?.preview ?? {};
  return hazard ? [to] : hazards.map((/** @type {{to: string}} */ each) => each.to);
}

/**
 * An arrow into each hazard that a shove could win enough Impact for, with its price and its chance.
 * @param {FieldLayout} field
 * @param {Foreseen} move
 */
export function drawHazardsBehind(field, move) {
  /** @type {{to: string, cost: number, hazard: Hazard}[]} */
  const hazards = move.preview?.hazards ?? [];
  const from = field.places.get(move.command.target ?? "");
  return hazards.map(({ to, cost, hazard: { kind } }) => {
    // The chance is that of the cheapest way into each kind.
    const isCheapest = hazards.every((other) => other.hazard.kind !== kind || other.cost >= cost);
    return drawHazardGoal(field, to, cost, isCheapest ? { from, chance: chanceToDrive(move, FATES[kind]) } : {});
  });
}

/**
 * A hazard that Impact can put someone in, with its price.
 * @param {FieldLayout} field
 * @param {string} zone
 * @param {number} cost
 * @param {{from?: Point, chance?: string}} [way] Where he stands, and the chance of winning that much.
 */
export function drawHazardGoal({ zones }, zone, cost, { from, chance = "" } = {}) {
  const box = /** @type {Box} */ (zones.get(zone));
  const { x, y } = middleOf(box);
  return svg(
    "g",
    { "data-key": zone, "data-push": zone },
    svg("rect", { class: "shove-goal forced", ...grown(box, -3), rx: 6 }),
    arrow("shove-way forced", from, { x, y }, "", 20),
    pill({ x, y }, `${cost} Impact`, "harm"),
    pill({ x, y: y - 15 }, chance, "harm"),
  );
}

/**
 * @param {Box} box
 * @returns {[Point, Point][]} Clockwise.
 */
function sidesOf({ x, y, width, height }) {
  const corners = [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

/** @param {[Point, Point]} side One that runs clockwise round its zone. */
function justOutside([from, to]) {
  return { x: (from.x + to.x) / 2 + Math.sign(to.y - from.y), y: (from.y + to.y) / 2 - Math.sign(to.x - from.x) };
}

/**
 * @param {Box} box
 * @returns {Point[]}
 */
function patchesOf({ x, y, width, height }) {
  /** @type {(start: number, length: number) => number[]} */
  const spread = (start, length) => {
    const count = Math.max(1, Math.floor(length / PATCH));
    return Array.from({ length: count }, (_, index) => start + (length * (index + 0.5)) / count);
  };
  return spread(y, height).flatMap((down) => spread(x, width).map((across) => ({ x: across, y: down })));
}

/** @param {Box} box */
function mortar({ x, y, width, height }) {
  const count = Math.round(height / BRICK.height);
  const courses = Array.from({ length: count }, (_, row) => {
    const [top, first] = [y + (row * height) / count, row % 2 ? BRICK.width / 2 : BRICK.width];
    const joints = Array.from({ length: Math.ceil((width - first) / BRICK.width) }, (_, index) => {
      return `M${x + first + index * BRICK.width} ${top}v${height / count}`;
    });
    return `${row > 0 ? `M${x} ${top}h${width}` : ""}${joints.join("")}`;
  });
  return courses.join("");
}
