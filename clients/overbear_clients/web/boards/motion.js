/** @import { Point } from "./board.js" */
import { svg } from "../ui/dom.js";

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
