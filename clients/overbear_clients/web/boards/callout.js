/**
 * @import { Child } from "../ui/dom.js"
 * @import { Box, Point } from "./board.js"
 * @import { Viewport } from "./viewport.js"
 */
import { html, render } from "../ui/dom.js";
import { boxAround, distance, middleOf, overlap } from "./geometry.js";

/** In pixels: the gap to the board's edge, and between the places that are tried. */
const EDGE = 6;
const STEP = 16;
/** In the drawing's units: the room to leave round what the card tells of, and round any other token. */
const SUBJECT_ROOM = 40;
const TOKEN_ROOM = 28;
/** How many pixels further off the card would rather be than cover one square pixel of each. */
const COST = { subject: 20, control: 5, token: 0.5, mark: 0.15 };

/** A card over a board, near what it tells of and clear of the tokens. Its words keep their size at any zoom. */
export class Callout {
  element = html("div", { class: "callout", role: "status", "aria-label": "What would follow" });
  #viewport;
  /** @type {Point[]} */
  #subjects = [];
  /** @type {Point[]} */
  #tokens = [];

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
    viewport.element.append(this.element);
    viewport.watch(() => this.#place());
  }

  /**
   * @param {Child} content With none, there is no card.
   * @param {Point[]} subjects What it tells of.
   * @param {Point[]} tokens
   */
  show(content, subjects, tokens) {
    [this.#subjects, this.#tokens] = [subjects, tokens];
    render(this.element, content);
    this.#place();
  }

  #place() {
    if (!this.element.hasChildNodes()) return;
    const board = this.#viewport.element;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const subjects = this.#subjects.map((point) => this.#viewport.pixelOf(point));
    const [obstacles, middle] = [this.#obstacles(), middleOf(boxAround(subjects, 0))];
    let [best, least] = [{ x: EDGE, y: EDGE }, Infinity];
    for (const y of stops(board.clientHeight - height)) {
      for (const x of stops(board.clientWidth - width)) {
        const card = { x, y, width, height };
        let cost = distance(middleOf(card), middle);
        for (let index = 0; index < obstacles.length && cost < least; index++) {
          cost += obstacles[index].cost * area(overlap(card, obstacles[index].box));
        }
        if (cost < least) [best, least] = [card, cost];
      }
    }
    this.element.style.transform = `translate(${best.x}px, ${best.y}px)`;
  }

  /** What the card should not cover, in pixels. */
  #obstacles() {
    const viewport = this.#viewport;
    /** @type {(points: Point[], room: number, cost: number) => {box: Box, cost: number}[]} */
    const around = (points, room, cost) =>
      points.map((point) => ({ box: boxAround([viewport.pixelOf(point)], room * viewport.scale), cost }));
    const origin = viewport.element.getBoundingClientRect();
    const inView = { x: 0, y: 0, width: origin.width, height: origin.height };
    /** @type {(selector: string, cost: number) => {box: Box, cost: number}[]} */
    const drawn = (selector, cost) =>
      [...viewport.element.querySelectorAll(selector)].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { box: { x: x - origin.x, y: y - origin.y, width, height }, cost };
      });
    return [
      ...around(this.#subjects, SUBJECT_ROOM, COST.subject),
      ...drawn(".board-tools", COST.control),
      ...around(this.#tokens, TOKEN_ROOM, COST.token),
      ...drawn(".pill", COST.mark),
    ].filter(({ box }) => area(overlap(box, inView)) > 0);
  }
}

/**
 * The places to try along one side, from edge to edge.
 * @param {number} room What the card leaves of that side.
 */
function stops(room) {
  const length = Math.max(0, room - 2 * EDGE);
  const count = Math.max(1, Math.ceil(length / STEP));
  return Array.from({ length: count + 1 }, (_, index) => Math.round(EDGE + (length * index) / count));
}

/** @param {Box} box */
function area({ width, height }) {
  return Math.max(0, width) * Math.max(0, height);
}
