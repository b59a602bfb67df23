/**
 * @import { View } from "../protocol.js"
 * @import { BoardHost, Box, NewMap, Point } from "./board.js"
 * @import { Placing } from "./hex-map.js"
 * @import { Drag } from "./viewport.js"
 */
import { checkbox, iconButton } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { clamp, grown } from "./geometry.js";
import { boxOf, gridCovering, inHexes, placingOf, squaresWide, wholeGrid } from "./hex-map.js";
import { loadedPicture } from "./pictures.js";

const [FEWEST_SQUARES, MOST_SQUARES] = [2, 200];
/** How far an arrow key moves the picture, in hexes. */
const NUDGE = 0.1;
/** The room round the picture while it is aligned, as a share of its size. */
const MARGIN = 0.08;

export const MAP_TOOL = {
  label: "Map",
  hint: () => "Say how many squares wide it is; or drag it, and pinch or scroll to size it.",
  offered: (/** @type {View} */ view) => Boolean(view.map),
};

/**
 * The GM's tool for laying a picture under the hex grid. He alone sees his changes until he puts it down, and
 * then they are one command.
 */
export class Aligner {
  element = html("div", { class: "aligner" });
  /** @type {{image: string, placing: Placing, fitsGrid: boolean, typed: string, isChanged: boolean} | null} */
  #draft = null;
  /** @type {NewMap | undefined} */
  #expected;
  /** @type {Box | null} */
  #bounds = null;
  #host;
  #changed;
  #putDown;

  /**
   * @param {BoardHost} host
   * @param {() => void} changed
   * @param {() => void} putDown
   */
  constructor(host, changed, putDown) {
    this.#host = host;
    this.#changed = changed;
    this.#putDown = putDown;
  }

  /** Where he has the picture, or null while the tool is down. */
  get placing() {
    return this.#draft?.placing ?? null;
  }

  /** The grid's new size, if it is to have one. */
  get grid() {
    return this.#draft?.fitsGrid ? gridCovering(this.#draft.placing) : undefined;
  }

  /** What to keep in sight. It follows a typed width, but stays put under a drag or a pinch. */
  get bounds() {
    return this.#draft && this.#bounds;
  }

  /** @param {NewMap} picture The one that has just been laid down. */
  expect(picture) {
    this.#expected = picture;
  }

  /**
   * @param {View} view
   * @param {boolean} isHeld
   */
  draw(view, isHeld) {
    if (this.#draft?.image !== view.map?.image) this.#draft = null;
    if (!isHeld) this.#save();
    const isBeginning = isHeld && !this.#draft;
    if (isBeginning) this.#begin(view);
    render(this.element, this.#drawForm());
    // On a phone the keys would cover the picture.
    if (isBeginning && matchMedia("(pointer: fine)").matches) this.element.querySelector("input")?.select();
  }

  /** Puts down whatever tool is held, and sends nothing. */
  cancel() {
    this.#draft = null;
    this.#putDown();
  }

  /**
   * A drag that begins off the picture pans the view.
   * @param {Point} start
   * @returns {Drag | null}
   */
  grab(start) {
    const [from, grip] = [this.placing, inHexes(start)];
    if (!from || grip.x < from.x || grip.y < from.y) return null;
    if (grip.x > from.x + from.width || grip.y > from.y + from.height) return null;
    const move = (/** @type {Point} */ point) => {
      const { x, y } = inHexes(point);
      this.#place({ ...from, x: from.x + x - grip.x, y: from.y + y - grip.y });
    };
    return { move, drop: move, cancel: () => {} };
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the drawing that stays where it is.
   */
  stretch(factor, fixed) {
    if (!this.placing) return;
    const [{ x, y, width, height }, pin] = [this.placing, inHexes(fixed)];
    const by = clamp(width * factor, FEWEST_SQUARES, MOST_SQUARES) / width;
    this.#place({ x: pin.x + (x - pin.x) * by, y: pin.y + (y - pin.y) * by, width: width * by, height: height * by });
  }

  /** @param {Point} direction */
  nudge({ x, y }) {
    const { placing } = this;
    if (placing) this.#place({ ...placing, x: placing.x + x * NUDGE, y: placing.y + y * NUDGE });
  }

  /** @param {View} view */
  #begin({ map, board, status }) {
    const aligned = placingOf(map);
    const shape = map && (aligned ?? this.#expected ?? loadedPicture(map.image, "full"));
    if (!shape) return;
    const squares = this.#expected?.squares ?? Math.round(wholeGrid(board).width);
    const placing = aligned ?? squaresWide(squares, shape.height / shape.width);
    // A smaller grid would move tokens and cut off walls, which is no small thing in the middle of a fight.
    const fitsGrid = status === "setup";
    this.#draft = { image: map.image, placing, fitsGrid, typed: written(placing.width), isChanged: !aligned };
    this.#expected = undefined;
    this.#frame(placing);
  }

  /** @param {Placing} placing */
  #frame(placing) {
    const box = boxOf(placing);
    this.#bounds = grown(box, MARGIN * Math.max(box.width, box.height));
  }

  /**
   * @param {Placing} placing
   * @param {string} [typed]
   */
  #place(placing, typed = written(placing.width)) {
    if (this.#draft) Object.assign(this.#draft, { placing, typed, isChanged: true });
    this.#changed();
  }

  /** @param {string} typed */
  #type(typed) {
    const [from, squares] = [this.placing, Number(typed)];
    if (!from) return;
    const isFair = squares >= FEWEST_SQUARES && squares <= MOST_SQUARES;
    const placing = isFair ? squaresWide(squares, from.height / from.width) : from;
    this.#frame(placing);
    this.#place(placing, typed);
  }

  #save() {
    const [draft, board] = [this.#draft, this.grid];
    this.#draft = null;
    if (!draft?.isChanged) return;
    const figures = Object.entries(draft.placing).map(([name, value]) => [name, Number(value.toFixed(3))]);
    // Sending redraws the table, which is being drawn now.
    queueMicrotask(() => this.#host.send({ do: "map", ...Object.fromEntries(figures), board }));
  }

  #drawForm() {
    const draft = this.#draft;
    if (!draft) return null;
    const width = html("input", {
      type: "number",
      inputmode: "decimal",
      min: FEWEST_SQUARES,
      max: MOST_SQUARES,
      step: "any",
      required: true,
      value: draft.typed,
      oninput: ({ currentTarget }) => this.#type(currentTarget.value),
    });
    const fit = (/** @type {boolean} */ fitsGrid) => {
      Object.assign(draft, { fitsGrid, isChanged: true });
      this.#changed();
    };
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      this.#putDown();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && this.cancel());
    return html(
      "form",
      { class: "board-tools", "aria-label": "Align the map", onsubmit, onkeydown },
      html("label", { class: "aligner-width" }, width, html("span", {}, "squares wide")),
      checkbox("Fit the grid", draft.fitsGrid, fit),
      iconButton("close", "Cancel", () => this.cancel()),
      html("button", { class: "primary small" }, "Done"),
    );
  }
}

/** @param {number} squares */
function written(squares) {
  return String(Number(squares.toFixed(2)));
}
