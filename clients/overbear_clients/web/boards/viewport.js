/**
 * @import { Box, Point } from "./board.js"
 * @typedef {{move: (point: Point) => void, drop: (point: Point) => void, cancel: () => void}} Drag
 */
import { iconButton } from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";
import { boxAround, clamp, distance, grown } from "./geometry.js";

/** Screen pixels to one unit of the drawing. */
const LARGEST_SCALE = 4;
const LARGEST_FITTED_SCALE = 1.7;
/** How far the focus may spill out of sight before the view moves. A still map is easier to point at. */
const FOCUS_SLACK = 50;
/** A pointer that travels fewer pixels than this has tapped, not dragged. */
const TAP_SLOP = 7;
/** A press that stays put for this long is a hold. */
const HOLD_MS = 500;
const RIGHT_BUTTON = 2;
const ZOOM_STEP = 1.3;
const STEP_BUTTON = { class: "square quiet zoom-step", "data-repeats": true };

/**
 * An SVG drawing that can be dragged, pinched and zoomed. Its shapes get ordinary `click` events, but none at
 * the end of a drag.
 */
export class Viewport {
  /** @type {((point: Point) => Drag | null) | null} May take over a drag that would otherwise pan. */
  onGrab = null;
  /** @type {((point: Point, isDeliberate: boolean) => Drag | null) | null} May take a hold, or the right button. */
  onHold = null;
  /** @type {((factor: number, fixed: Point) => void) | null} While set, it gets the pinches and the wheel. */
  onStretch = null;
  /** @type {((visible: Box) => void)[]} */
  #watchers = [];
  /** @type {Box} */
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  #focus = this.#bounds;
  #centre = { x: 0, y: 0 };
  #scale = 1;
  /** Once the reader has chosen what to look at, the view stops following the fight. */
  #steered = false;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Drag | null} */
  #drag = null;
  #dragging = false;
  #holdTimer = 0;

  /** @param {string} label What the drawing is, for a screen reader. */
  constructor(label) {
    this.svg = svg("svg", { class: "viewport-drawing", role: "group", "aria-label": label, tabindex: 0 });
    const zoom = html(
      "div",
      { class: "board-tools zoom" },
      iconButton("plus", "Zoom in", () => this.#zoom(ZOOM_STEP), STEP_BUTTON),
      iconButton("minus", "Zoom out", () => this.#zoom(1 / ZOOM_STEP), STEP_BUTTON),
      iconButton("fit", "Show everyone", () => this.#fit()),
    );
    this.element = html("div", { class: "viewport" }, this.svg, zoom);

    this.svg.addEventListener("pointerdown", (event) => this.#press(event));
    this.svg.addEventListener("pointermove", (event) => this.#move(event));
    this.svg.addEventListener("pointerup", (event) => this.#release(event));
    this.svg.addEventListener("pointercancel", (event) => this.#release(event));
    this.svg.addEventListener("click", (event) => this.#dragging && event.stopImmediatePropagation(), true);
    this.svg.addEventListener("pointerleave", () => clearTimeout(this.#holdTimer));
    this.svg.addEventListener("contextmenu", (event) => this.onHold && event.preventDefault());
    this.svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Chromium would follow a quick pan with a fling of nothing, and spend the next tap on stopping it.
    this.svg.addEventListener("touchmove", (event) => this.#dragging && event.preventDefault(), { passive: false });
    this.svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => (this.#steered ? this.#apply() : this.#fit())).observe(this.element);
  }

  /** Screen pixels to one unit of the drawing. */
  get scale() {
    return this.#scale;
  }

  /** @param {(visible: Box) => void} watcher Told whenever the visible part changes. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Says how large the drawing is, and which part matters. That part is kept in sight until the reader steers.
   * @param {Box} bounds
   * @param {Box} [focus]
   */
  frame(bounds, focus = bounds) {
    const resized = JSON.stringify(bounds) !== JSON.stringify(this.#bounds);
    [this.#bounds, this.#focus] = [bounds, focus];
    if (this.#steered) return;
    const lost = !this.#shows(grown(focus, -FOCUS_SLACK));
    const distant = this.#scaleToFit(focus) > 1.5 * this.#scale;
    if (resized || lost || distant) this.#fit();
  }

  /**
   * Brings a point into sight.
   * @param {Point} point
   */
  reveal(point) {
    if (this.#shows(boxAround([point], 24))) return;
    this.#centre = { ...point };
    this.#apply();
  }

  /**
   * Where in the drawing a pointer is.
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return {
      x: this.#centre.x + (clientX - left - width / 2) / this.#scale,
      y: this.#centre.y + (clientY - top - height / 2) / this.#scale,
    };
  }

  /**
   * Where a point of the drawing is, in pixels from the viewport's corner.
   * @param {Point} point
   * @returns {Point}
   */
  pixelOf(point) {
    const { x, y } = this.visible;
    return { x: (point.x - x) * this.#scale, y: (point.y - y) * this.#scale };
  }

  get #letsPageScroll() {
    return getComputedStyle(this.svg).touchAction !== "none";
  }

  /** @returns {Box} */
  get visible() {
    const [width, height] = [this.element.clientWidth / this.#scale, this.element.clientHeight / this.#scale];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  /** @param {Box} box */
  #shows(box) {
    const { x, y, width, height } = this.visible;
    const inside = box.x + box.width <= x + width + 1 && box.y + box.height <= y + height + 1;
    return inside && box.x >= x - 1 && box.y >= y - 1;
  }

  /** @param {Box} box */
  #scaleToFit({ width, height }) {
    const scale = Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    return Math.min(LARGEST_FITTED_SCALE, scale) || 1;
  }

  #fit() {
    const [focus, bounds] = [this.#focus, this.#bounds];
    this.#steered = false;
    this.#scale = this.#scaleToFit(focus);
    const { width, height } = this.visible;
    // Near an edge, look inwards rather than at the emptiness beyond it.
    /** @type {(wanted: number, start: number, length: number, seen: number) => number} */
    const within = (wanted, start, length, seen) =>
      seen >= length ? start + length / 2 : clamp(wanted, start + seen / 2, start + length - seen / 2);
    this.#centre = {
      x: within(focus.x + focus.width / 2, bounds.x, bounds.width, width),
      y: within(focus.y + focus.height / 2, bounds.y, bounds.height, height),
    };
    this.#apply();
  }

  #apply() {
    const bounds = this.#bounds;
    this.#centre.x = clamp(this.#centre.x, bounds.x, bounds.x + bounds.width);
    this.#centre.y = clamp(this.#centre.y, bounds.y, bounds.y + bounds.height);
    const { x, y, width, height } = this.visible;
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.svg.classList.toggle("far", this.#scale < 0.7);
    this.element.classList.toggle("steered", this.#steered);
    this.element.classList.toggle("cropped", this.#steered && !this.#shows(this.#bounds));
    for (const watcher of this.#watchers) watcher({ x, y, width, height });
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  #zoom(factor, fixed = this.#centre) {
    const scale = clamp(this.#scale * factor, this.#scaleToFit(this.#bounds) * 0.8, LARGEST_SCALE);
    const kept = this.#scale / scale;
    this.#centre = {
      x: fixed.x + (this.#centre.x - fixed.x) * kept,
      y: fixed.y + (this.#centre.y - fixed.y) * kept,
    };
    this.#scale = scale;
    this.#pan(0, 0);
  }

  /**
   * @param {number} right In screen pixels.
   * @param {number} down
   */
  #pan(right, down) {
    this.#centre = { x: this.#centre.x - right / this.#scale, y: this.#centre.y - down / this.#scale };
    this.#steered = true;
    this.#apply();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.isPrimary) this.#pointers.clear();
    clearTimeout(this.#holdTimer);
    if (event.button !== 0 && !(event.button === RIGHT_BUTTON && this.onHold)) return;
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.#dragging = this.#pointers.size > 1;
    this.#drag?.cancel();
    this.#drag = null;
    if (event.button === RIGHT_BUTTON) this.#hold(event, true);
    else if (!this.#dragging) this.#holdTimer = setTimeout(() => this.#hold(event, false), HOLD_MS);
  }

  /**
   * @param {PointerEvent} press
   * @param {boolean} isDeliberate
   */
  #hold(press, isDeliberate) {
    this.#drag = this.onHold?.(this.pointOf(press), isDeliberate) ?? null;
    this.#dragging = isDeliberate || this.#drag !== null;
    if (this.#dragging) this.svg.setPointerCapture(press.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || event.buttons === 0) return;
    const now = { x: event.clientX, y: event.clientY };
    if (!this.#dragging) {
      if (distance(last, now) < TAP_SLOP) return;
      clearTimeout(this.#holdTimer);
      this.#drag = this.onGrab?.(this.pointOf({ clientX: last.x, clientY: last.y })) ?? null;
      const upOrDown = Math.abs(now.y - last.y) > Math.abs(now.x - last.x);
      if (!this.#drag && upOrDown && event.pointerType === "touch" && this.#letsPageScroll) return;
      this.#dragging = true;
      this.svg.setPointerCapture(event.pointerId);
    }
    const other = [...this.#pointers.values()].find((point) => point !== last);
    this.#pointers.set(event.pointerId, now);
    if (this.#drag) {
      this.#drag.move(this.pointOf(event));
    } else if (other) {
      const fixed = this.pointOf({ clientX: other.x, clientY: other.y });
      const factor = (distance(now, other) || 1) / (distance(last, other) || 1);
      if (this.onStretch) this.onStretch(factor, fixed);
      else this.#zoom(factor, fixed);
    } else if (!this.#shows(this.#bounds)) {
      this.#pan(now.x - last.x, now.y - last.y);
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    clearTimeout(this.#holdTimer);
    this.#pointers.delete(event.pointerId);
    if (event.type === "pointerup") this.#drag?.drop(this.pointOf(event));
    else this.#drag?.cancel();
    this.#drag = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (this.#letsPageScroll && !event.ctrlKey) return;
    event.preventDefault();
    const turned = -clamp(event.deltaY, -60, 60) / 300;
    // Aligning takes finer steps than looking.
    if (this.onStretch) this.onStretch(Math.exp(turned / 10), this.pointOf(event));
    else this.#zoom(Math.exp(turned), this.pointOf(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    if (event.key === "0") this.#fit();
  }
}
