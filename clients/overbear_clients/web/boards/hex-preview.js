/**
 * What a move would do on the hex map: a walk's path, where a blow would drive its target, a shot's line, a burst.
 *
 * @import { View } from "../protocol.js"
 * @import { Point } from "./board.js"
 * @import { Foreseen } from "./foresight.js"
 *
 * @typedef {object} Picture
 * @property {(SVGElement | null)[]} [under] What goes under the tokens.
 * @property {(SVGElement | null)[]} [over]
 * @property {string[]} [hexes] Those that it tells of, which nothing should cover.
 */
import { classes, svg } from "../ui/dom.js";
import { friendsHarmed } from "./aims.js";
import { cased, pill } from "./badges.js";
import { distance, facing } from "./geometry.js";
import { border, centreOf, hexesWithin, outlines } from "./hex-grid.js";
import { chanceToDrive } from "./outcome.js";
import { TOKEN_RADIUS } from "./token.js";

/** A larger burst is no reason to keep the card far off. */
const MOST_KEPT_CLEAR = 40;

/**
 * @param {View} view
 * @param {Foreseen} move
 * @param {(id: string) => Point | undefined} placeOf Where a token stands.
 * @returns {Picture}
 */
export function pictureOf(view, move, placeOf) {
  const { command, preview } = move;
  const from = view.combatants[command.actor ?? ""]?.at;
  const target = view.combatants[command.target ?? ""]?.at;
  if (!from || !preview) return {};
  if (preview.path) return walk(from, preview);
  if (preview.caught) return burst(view, from, move, placeOf);
  if (preview.at) return { under: [goal(preview.at)], over: [cost(preview.at, preview.cost)] };
  if (!target) return {};
  if (preview.line) return shot(from, target, preview, placeOf);
  const to = preview.push ?? preview.fall_back;
  return to ? push(from, target, to, move) : blocked(centreOf(from), centreOf(target));
}

/** @param {string} hex */
function goal(hex) {
  return svg("path", { class: "hex-goal", d: outlines([hex], 3) });
}

/**
 * @param {string} hex
 * @param {number} points
 */
function cost(hex, points) {
  return pill(centreOf(hex), `${points} AP`, "hex-cost-text");
}

/**
 * @param {string} from
 * @param {{path: string[], cost: number}} preview
 * @returns {Picture}
 */
function walk(from, preview) {
  const end = preview.path.at(-1) ?? from;
  const points = [from, ...preview.path].map(centreOf).map((point) => `${point.x} ${point.y}`);
  const under = [goal(end), cased("hex-path", `M${points.join("L")}`), cost(end, preview.cost)];
  return { under, hexes: [from, ...preview.path] };
}

/**
 * @param {string} actor
 * @param {string} target
 * @param {string} to
 * @param {Foreseen} move
 * @returns {Picture}
 */
function push(actor, target, to, move) {
  const { hazard, fouls, push: onAnyHit } = move.preview;
  const [start, end] = [centreOf(target), centreOf(to)];
  const chance = chanceToDrive(move);
  const picture = hazard?.kind ?? (fouls ? "fouled" : onAnyHit ? undefined : "stunned");
  // The mark keeps clear of the arrow, and of the face of an ally who stands there.
  const [ahead, lift] = fouls ? [0, end.y > start.y ? 22 : -22] : [0.14, 0];
  const markAt = { x: end.x + (end.x - start.x) * ahead, y: end.y + (end.y - start.y) * ahead + lift };
  const shaft = chance || picture ? 16 : 34;
  const look = classes("hex-goal push", hazard && `hazard ${hazard.kind}`, !onAnyHit && "if-stunned");
  return {
    under: [svg("path", { class: look, d: outlines([to], 3), [onAnyHit ? "data-push" : "data-fall-back"]: to })],
    over: [
      cased("hex-push", `M${TOKEN_RADIUS + 4} 0h${shaft}m-8-8l8 8-8 8`, facing(start, end)),
      pill(markAt, chance, "harm", picture),
    ],
    hexes: [actor, target, to],
  };
}

/**
 * @param {Point} actor
 * @param {Point} target
 * @returns {Picture}
 */
function blocked(actor, target) {
  const behind = { x: 2 * target.x - actor.x, y: 2 * target.y - actor.y };
  return { over: [cased("hex-push", "M28-15v30", facing(target, behind))] };
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} short How far before the middle of `to` it stops.
 */
function lineOfSight(from, to, short) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const tip = distance(start, end) - short;
  return cased("hex-sight", `M${TOKEN_RADIUS + 3} 0H${tip}m-7-5l7 5-7 5`, facing(start, end));
}

/**
 * @param {string} from
 * @param {string} to
 * @param {{line: string[], cover: string[]}} preview
 * @param {(id: string) => Point | undefined} placeOf
 * @returns {Picture}
 */
function shot(from, to, { line, cover }, placeOf) {
  const covering = cover.flatMap((id) => placeOf(id) ?? []);
  return {
    under: [lineOfSight(from, to, TOKEN_RADIUS + 5)],
    over: covering.map(({ x, y }) => pill({ x, y: y - TOKEN_RADIUS }, "cover", "warn")),
    hexes: [from, ...line, to],
  };
}

/**
 * @param {View} view
 * @param {string} from
 * @param {Foreseen} move
 * @param {(id: string) => Point | undefined} placeOf
 * @returns {Picture}
 */
function burst(view, from, move, placeOf) {
  /** @type {{at: string, radius: number, caught: string[], line: string[], kindly?: boolean}} */
  const { at, radius, caught, line, kindly } = move.preview;
  const [area, friends] = [hexesWithin(view.board, at, radius), friendsHarmed(move)];
  const tone = kindly ? "kindly" : "";
  const marks = caught.flatMap((id) => {
    const { x, y } = placeOf(id) ?? centreOf(at);
    const ring = svg("circle", { class: `hex-caught ${tone}`, cx: x, cy: y, r: TOKEN_RADIUS + 3, "data-caught": id });
    return [ring, friends.includes(id) ? pill({ x, y: y - TOKEN_RADIUS }, "friend", "warn", "condition") : null];
  });
  const isOccupied = Object.values(view.combatants).some((each) => each.at === at);
  return {
    under: [
      svg("path", { class: `hex-burst ${tone}`, d: outlines(area), "data-burst": at }),
      cased(`hex-burst-edge ${tone}`, border(area)),
      at === from ? null : lineOfSight(from, at, isOccupied ? TOKEN_RADIUS + 5 : 0),
    ],
    over: marks,
    hexes: [from, at, ...line, ...(area.length <= MOST_KEPT_CLEAR ? area : [])],
  };
}
