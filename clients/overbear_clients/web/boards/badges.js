/**
 * Small marks that any board lays over its ground and its tokens.
 *
 * @import { Point } from "./board.js"
 */
import { classes, svg } from "../ui/dom.js";
import { iconPath } from "../ui/icons.js";

/** About as wide as a letter of `.pill text`, and as its icon. */
const LETTER = 6;
const ICON = 11;

/**
 * A few words on a solid ground, which can be read over anything.
 * @param {Point} at
 * @param {string} text
 * @param {string} [look] "harm", "warn" or "quiet".
 * @param {string} [picture] The icon before the words.
 */
export function pill({ x, y }, text, look, picture) {
  if (!text && !picture) return null;
  const lead = picture ? ICON : 0;
  const width = pillWidth(text, lead);
  const iconAt = `translate(${-width / 2 + (text ? 3 : 2.5)} -5.5) scale(0.46)`;
  const drawn = svg(
    "g",
    { class: classes("pill", look) },
    svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    picture && svg("path", { d: iconPath(picture), transform: iconAt }),
    text && svg("text", { x: lead / 2 }, text),
  );
  return svg("g", { transform: `translate(${x} ${y})` }, drawn);
}

/**
 * @param {string} text
 * @param {number} [lead] The room for an icon.
 */
export function pillWidth(text, lead = 0) {
  return Math.max(16, LETTER * text.length + lead + (text ? 10 : 4));
}

/**
 * A line with a casing in the ground's colour, so that it shows over terrain or a picture.
 * @param {string} look
 * @param {string} d
 * @param {string} [transform]
 */
export function cased(look, d, transform) {
  return svg("g", { class: `cased ${look}`, transform }, svg("path", { d }), svg("path", { d }));
}
