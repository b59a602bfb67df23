/**
 * @import { Point } from "./board.js"
 *
 * @typedef {object} Cursor What the keys do on one board.
 * @property {(direction: Point) => void} step An arrow key.
 * @property {() => void} pick Enter or Space.
 * @property {() => void} [escape]
 * @property {() => void} leave The board has lost the focus.
 */

/** @type {Map<string, Point>} */
const ARROWS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/**
 * Lets the keyboard point at a board. The keys that it takes neither scroll the page nor move the replay.
 * @param {SVGElement} drawing
 * @param {Cursor} cursor
 */
export function pointByKeyboard(drawing, { step, pick, escape, leave }) {
  drawing.setAttribute("role", "application");
  drawing.addEventListener("blur", leave);
  drawing.addEventListener("keydown", (event) => {
    const direction = ARROWS.get(event.key);
    if (direction) step(direction);
    else if (event.key === "Enter" || event.key === " ") event.repeat || pick();
    else if (event.key === "Escape" && escape) escape();
    else return;
    event.preventDefault();
  });
}
