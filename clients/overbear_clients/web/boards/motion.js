/** @import { Point } from "./board.js" */
import { svg } from "../ui/dom.js";
import { distance, facing } from "./geometry.js";

/** How long a blow takes to land, so that what it causes can follow it. */
export const BLOW_MS = 160;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * `Element.animate`, unless the reader has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, options) {
  if (!calm.matches) element.animate(frames, { easing: "ease-out", fill: "backwards", ...options });
}

/** @param {Point} point */
function translated({ x, y }) {
  return { transform: `translate(${x}px, ${y}px)` };
}

/**
 * Carries an element that already stands at the last of `points` along them.
 * @param {Element} element
 * @param {Point[]} points
 * @param {number} [delay]
 */
export function travel(element, points, delay = 0) {
  animate(element, points.map(translated), { duration: Math.min(700, 160 + 70 * points.length), delay });
}

/**
 * A short jab towards another point, and back.
 * @param {Element} element
 * @param {Point} from
 * @param {Point} towards
 */
export function lunge(element, from, towards) {
  const angle = Math.atan2(towards.y - from.y, towards.x - from.x);
  const rest = { x: 0, y: 0 };
  const reach = { x: 12 * Math.cos(angle), y: 12 * Math.sin(angle) };
  animate(element, [rest, reach, rest].map(translated), { duration: 2 * BLOW_MS });
}

/**
 * A word or a number that rises from a point and fades.
 * @param {Element} layer
 * @param {Point} at
 * @param {string} text
 * @param {"harm" | "good" | "plain"} tone
 */
export function floatText(layer, at, text, tone) {
  const label = svg("text", { class: `floating ${tone}`, x: at.x, y: at.y - 24, "aria-hidden": true }, text);
  layer.append(label);
  const frames = [{ opacity: 0 }, { opacity: 1, offset: 0.15 }, { opacity: 1, offset: 0.7 }];
  animate(label, [...frames, { opacity: 0, ...translated({ x: 0, y: -16 }) }], {
    duration: 1200,
    delay: BLOW_MS,
    fill: "both",
  });
  setTimeout(() => label.remove(), 1200 + BLOW_MS);
}

/**
 * A streak from one point to another, which arrives as a blow would land.
 * @param {Element} layer
 * @param {Point} from
 * @param {Point} to
 */
export function shoot(layer, from, to) {
  const streak = svg("path", { class: "streak", d: "M-26 0H0m-6-3l6 3-6 3" });
  const flight = svg("g", { transform: facing(from, to) }, streak);
  const frames = [40, distance(from, to)].map((x) => translated({ x, y: 0 }));
  showBriefly(layer, flight, streak, frames, { duration: 1.5 * BLOW_MS, easing: "linear" });
}

/**
 * A ring that swells from a point and fades.
 * @param {Element} layer
 * @param {Point} at
 * @param {number} radius
 */
export function burst(layer, at, radius) {
  const ring = svg("circle", { class: "burst", r: radius });
  const frames = [{ transform: "scale(0)" }, { transform: "scale(1)", opacity: 1, offset: 0.5 }, { opacity: 0 }];
  const placed = svg("g", { transform: `translate(${at.x} ${at.y})` }, ring);
  showBriefly(layer, placed, ring, frames, { duration: 600, delay: BLOW_MS });
}

/**
 * Takes a token off the board: over an edge and down, or else by fading where it stands.
 * @param {Element} layer
 * @param {Element} token
 * @param {Point} from
 * @param {Point} [edge]
 */
export function depart(layer, token, from, edge) {
  const over = edge && translated(edge).transform;
  const frames = over
    ? [
        { transform: `${translated(from).transform} rotate(0deg) scale(1)` },
        { transform: `${over} rotate(0deg) scale(1)`, opacity: 1, offset: 0.3 },
        { transform: `${over} rotate(100deg) scale(0.1)`, opacity: 0.2 },
      ]
    : [{ opacity: 1 }, { opacity: 0 }];
  showBriefly(layer, token, token, frames, { duration: over ? 750 : 400, delay: BLOW_MS, easing: "ease-in" });
}

/**
 * Keeps `element` in the layer for as long as `moving` moves. With less motion it is never shown.
 * @param {Element} layer
 * @param {Element} element
 * @param {Element} moving It, or a part of it.
 * @param {Keyframe[]} frames
 * @param {{duration: number, delay?: number, easing?: string}} timing
 */
function showBriefly(layer, element, moving, frames, timing) {
  if (calm.matches) return;
  element.classList.add("passing");
  layer.append(element);
  animate(moving, frames, { ...timing, fill: "both" });
  setTimeout(() => element.remove(), timing.duration + (timing.delay ?? 0));
}
