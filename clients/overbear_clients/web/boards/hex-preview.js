/**
 * @import { Move, View } from "../protocol.js"
 * @import { Point } from "./board.js"
 */
import { svg } from "../ui/dom.js";
import { facing } from "./geometry.js";
import { centreOf, outlines } from "./hex-grid.js";
import { TOKEN_RADIUS } from "./token.js";

/**
 * What a move would do: the path of a walk, or the hex that the target would be driven into.
 * @param {View} view
 * @param {Move} move
 */
export function drawPreview(view, { command, preview, refused }) {
  const from = view.combatants[command.actor ?? ""]?.at;
  const target = view.combatants[command.target ?? ""]?.at;
  if (refused || !from || !preview) return [];
  if (preview.path) return walk(from, preview.path, preview.cost);
  if (!target || preview.push === undefined) return [];
  return preview.push ? push(target, preview.push) : blocked(centreOf(from), centreOf(target));
}

/**
 * @param {string} from
 * @param {string[]} path
 * @param {number} cost
 */
function walk(from, path, cost) {
  const end = path.at(-1) ?? from;
  const { x, y } = centreOf(end);
  const points = [from, ...path].map(centreOf).map((point) => `${point.x},${point.y}`);
  return [
    svg("path", { class: "hex-goal", d: outlines([end], 3) }),
    svg("polyline", { class: "hex-path", points: points.join(" ") }),
    svg("rect", { class: "hex-cost", x: x - 16, y: y - 8, width: 32, height: 16, rx: 8 }),
    svg("text", { class: "hex-cost-text", x, y }, `${cost} AP`),
  ];
}

/**
 * @param {string} from
 * @param {string} to
 */
function push(from, to) {
  const transform = facing(centreOf(from), centreOf(to));
  const arrow = `M${TOKEN_RADIUS + 6} 0h34m-10-10l10 10-10 10`;
  return [
    svg("path", { class: "hex-goal push", d: outlines([to], 3), "data-push": to }),
    svg("path", { class: "hex-push", d: arrow, transform }),
  ];
}

/**
 * @param {Point} actor
 * @param {Point} target
 */
function blocked(actor, target) {
  const behind = { x: 2 * target.x - actor.x, y: 2 * target.y - actor.y };
  return [svg("path", { class: "hex-push", d: "M28-15v30", transform: facing(target, behind) })];
}
