/**
 * Pings and measured lines: the reader's own, by a long press, the right button or the keys, and everyone's marks.
 *
 * @import { Pointed } from "../protocol.js"
 * @import { BoardHost, Point } from "./board.js"
 * @import { Drag, Viewport } from "./viewport.js"
 *
 * @typedef {object} Places What can be pointed at on one board.
 * @property {(point: Point) => string | null | undefined} at
 * @property {(place: string) => Point | undefined} middleOf
 * @property {() => string | null | undefined} cursor Where the keyboard is.
 * @property {(point: Point) => boolean} [isTaken] Whether a press here, however slow, is for one of the GM's tools.
 * @property {(place: string) => string | undefined} [nameOf]
 */
import { render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { cased, pill, pillWidth } from "./badges.js";
import { clamp } from "./geometry.js";

/** As the animation in pictures.css has it. */
const MARK_MS = 4000;
/** The server takes five a second. */
const SEND_EVERY_MS = 250;
/** A label's size on the screen, at any zoom. */
const LABEL_SCALE = 1.3;
const LONGEST_NAME = 16;

export class Pointing {
  element = svg("g", { class: "pointing", "aria-hidden": true });
  /** @type {Map<string, Pointed & {number: number}>} The latest of each seat. */
  #marks = new Map();
  #count = 0;
  /** @type {{at: string, to?: string} | null} What waits for its turn to be sent. */
  #unsent = null;
  #isResting = false;
  /** @type {string | null} Where the keyboard is measuring from. */
  #anchor = null;
  #viewport;
  #host;
  #places;

  /**
   * Make it after the board's own keys, so that an arrow has moved the cursor by the time that it is read here.
   * @param {Viewport} viewport
   * @param {BoardHost} host
   * @param {Places} places
   */
  constructor(viewport, host, places) {
    this.#viewport = viewport;
    this.#host = host;
    this.#places = places;
    viewport.svg.append(this.element);
    viewport.watch(() => this.#marks.size > 0 && this.#draw());
    if (!host.showTable) return;
    viewport.onHold = (point, isDeliberate) => (isDeliberate || !places.isTaken?.(point) ? this.#begin(point) : null);
    viewport.svg.setAttribute("aria-description", "P points the table to the cursor. M measures from it.");
    viewport.svg.addEventListener("keydown", (event) => this.#key(event));
    viewport.svg.addEventListener("blur", () => (this.#anchor = null));
  }

  /** @param {Pointed} pointed */
  show(pointed) {
    const { seat, name, at, to, text } = pointed;
    const mark = { ...pointed, number: ++this.#count };
    this.#marks.set(seat, mark);
    this.#draw();
    const named = (/** @type {string} */ place) => this.#places.nameOf?.(place) ?? place;
    const what = to ? `from ${named(at)} to ${named(to)}${text ? `: ${text}` : ""}` : `at ${named(at)}`;
    // A line is told once it has come to rest.
    const later = (/** @type {number} */ ms, /** @type {() => void} */ act) =>
      setTimeout(() => this.#marks.get(seat) === mark && act(), ms);
    later(2 * SEND_EVERY_MS, () => announce(`${name} points ${what}`));
    later(MARK_MS, () => {
      this.#marks.delete(seat);
      this.#draw();
    });
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #begin(start) {
    const at = this.#places.at(start);
    if (!at) return null;
    let end = at;
    this.#send(at, end);
    return {
      move: (point) => {
        const to = this.#places.at(point) ?? end;
        if (to !== end) this.#send(at, (end = to));
      },
      // Again, so that the line stays as long after he lets go, however long he held it.
      drop: () => end !== at && this.#send(at, end),
      cancel: () => {},
    };
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey, altKey, repeat }) {
    const here = this.#places.cursor();
    if (!here || ctrlKey || metaKey || altKey) return;
    const letter = repeat ? "" : key.toLowerCase();
    if (key.startsWith("Arrow")) {
      if (this.#anchor) this.#send(this.#anchor, here);
    } else if (letter === "p" || (letter === "m" && !this.#anchor)) {
      this.#anchor = letter === "m" ? here : null;
      this.#send(here, here);
    } else if (["m", "escape", "enter", " "].includes(letter)) {
      this.#anchor = null;
    }
  }

  /**
   * @param {string} at
   * @param {string} to The same place, for a ping.
   */
  #send(at, to) {
    this.#unsent = to === at ? { at } : { at, to };
    if (!this.#isResting) this.#flush();
  }

  #flush() {
    this.#isResting = this.#unsent !== null;
    if (!this.#unsent) return;
    this.#host.showTable?.(this.#unsent);
    this.#unsent = null;
    setTimeout(() => this.#flush(), SEND_EVERY_MS);
  }

  #draw() {
    render(this.element, [...this.#marks.values()].map((mark) => this.#drawMark(mark)));
  }

  /** @param {Pointed & {number: number}} mark */
  #drawMark({ name, at, to, text, number }) {
    const [from, end] = [this.#places.middleOf(at), this.#places.middleOf(to ?? at)];
    if (!from || !end) return null;
    const pixel = 1 / this.#viewport.scale;
    const ring = (/** @type {Point} */ { x, y }, /** @type {number} */ radius) =>
      svg(
        "g",
        { transform: `translate(${x} ${y})` },
        cased(to ? "pointed-end" : "pointed-ping", `M-${radius} 0a${radius} ${radius} 0 1 0 0-.01z`),
      );
    const letters = [...name];
    const who = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    // The first-strong isolate keeps a name from turning the figures after it round.
    const words = text ? `\u2068${who}\u2069: ${text}` : who;
    const radius = Math.max(27, 16 * pixel);

    // The label stays in sight, so that a place off the screen is still told, and on the right side.
    const { x, y, width, height } = this.#viewport.visible;
    const [across, down] = [(pillWidth(words) / 2 + 2) * LABEL_SCALE * pixel, 11 * LABEL_SCALE * pixel];
    const left = clamp(end.x, x + across, x + width - across);
    const top = clamp(end.y - radius - down, y + down, y + height - down);
    return svg(
      "g",
      { class: "pointed", "data-key": number },
      to && cased("pointed-line", `M${from.x} ${from.y}L${end.x} ${end.y}`),
      to ? [ring(from, 3), ring(end, 6)] : ring(end, radius),
      svg("g", { transform: `translate(${left} ${top}) scale(${LABEL_SCALE * pixel})` }, pill({ x: 0, y: 0 }, words)),
    );
  }
}
