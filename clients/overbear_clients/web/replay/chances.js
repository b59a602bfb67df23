/**
 * The graph of each side's chances, which lies along the replay's slider. docs/forecasts.md describes its data.
 *
 * @import { View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Playback } from "./playback.js"
 * @typedef {{seq: number, round: number, chances: Record<string, number>, margin: number}} Point
 * @typedef {{seq: number, side: string, words: string, why: string}} TurningPoint
 * @typedef {{
 *   state: "withheld" | "working" | "ready" | "spent", points: Point[], turning_points: TurningPoint[],
 *   withheld: ("under_way" | "closed_sheets")[],
 * }} Chances
 * @typedef {Pick<View, "sides" | "colours">} Sides
 */
import { sideClass } from "../boards/token.js";
import { button } from "../ui/controls.js";
import { classes, html, isolated, render, svg } from "../ui/dom.js";
import { titled, wholePercent } from "../ui/words.js";

const HATCHINGS = 4;
const CLOSE_PERCENT = 6;
const SPOKEN_POINTS = 12;
const STATES = { working: "Sharpening…", spent: "Too large to finish", ready: "", withheld: "" };

/**
 * The latest point at or before a commit.
 * @param {readonly Point[]} points
 * @param {number} seq
 */
export function pointAt(points, seq) {
  return points.findLast((point) => point.seq <= seq);
}

/**
 * Every side in these points, in the order of the view. One that has left the fight comes last.
 * @param {Sides} view
 * @param {readonly Point[]} points
 */
export function sidesOf(view, points) {
  const graphed = new Set(points.flatMap(({ chances }) => Object.keys(chances)));
  return [...new Set([...view.sides, ...graphed])].filter((side) => graphed.has(side));
}

/**
 * @param {Point} point
 * @param {string} side
 */
export function chanceOf({ chances }, side) {
  return Object.hasOwn(chances, side) ? chances[side] : 0;
}

/**
 * A side that has won every play-out so far has not yet won the fight.
 * @param {Point} point
 * @param {string} side
 */
export function percentOf(point, side) {
  return wholePercent(chanceOf(point, side), point.margin === 0);
}

/**
 * A side's colour, and a hatching that tells it from its neighbours without that.
 * @param {Sides} view
 * @param {string} side
 * @param {number} place
 */
export function bandClass(view, side, place) {
  return `band hatching-${place % HATCHINGS} ${sideClass(view, side)}`;
}

/**
 * @param {readonly TurningPoint[]} turningPoints
 * @param {(seq: number) => void} [go]
 */
export function drawTurningPoints(turningPoints, go) {
  const draw = (/** @type {TurningPoint} */ { seq, words, why }) => {
    const told = [html("b", {}, isolated(words)), " ", html("span", {}, why)];
    return html("li", { "data-key": seq }, go ? button(told, () => go(seq), { class: "quiet" }) : told);
  };
  return html("ol", { class: "turning-points" }, turningPoints.map(draw));
}

export class ChancesGraph {
  #bands = html("div", { class: "chances-bands", role: "img" });
  #marks = svg("svg", { class: "chances-marks", "aria-hidden": true });
  /** @type {HTMLElement} */
  #plot = html(
    "div",
    {
      class: "chances-plot",
      onclick: (/** @type {MouseEvent} */ event) => this.#goTo(this.#under(event)),
      onpointermove: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && this.#hover(this.#under(event)),
      onpointerleave: () => this.#hover(undefined),
    },
    this.#bands,
    this.#marks,
  );
  #readout = html("span", { class: "chances-readout" });
  #caption = html("span", { class: "chances-caption soft" });
  #more = html("span", { class: "chances-more" });
  #notes = html("div", { class: "chances-notes" });
  element = html(
    "section",
    { class: "chances", "aria-label": "Who is winning", hidden: true },
    html("details", {}, html("summary", {}, this.#readout, this.#caption, this.#more), this.#notes),
    this.#plot,
  );

  #playback;
  /** @type {Chances | null} */
  #chances = null;
  /** @type {Sides} */
  #view = { sides: [] };
  /** @type {Child} */
  #note = null;
  /** @type {Point | undefined} */
  #hovered;
  /** @type {unknown[]} What the bands were last drawn from. */
  #drawnFrom = [];

  /** @param {Playback} playback */
  constructor(playback) {
    this.#playback = playback;
    playback.element.prepend(this.element);
    playback.onDraw = () => this.#draw();
  }

  /**
   * @param {Chances | null} chances
   * @param {Sides} view The latest.
   * @param {Child} [note] Goes first under the heading.
   */
  show(chances, view, note = null) {
    [this.#chances, this.#view, this.#note] = [chances, view, note];
    this.#playback.draw();
  }

  /**
   * Nothing ahead of a reader who has yet to reach the end.
   * @template {{seq: number}} Mark
   * @param {Mark[] | undefined} marks
   */
  #reached(marks = []) {
    const { keepsSuspense, position, timeline } = this.#playback;
    return marks.filter(({ seq }) => seq <= (keepsSuspense ? position : timeline.length));
  }

  /** @param {number} seq */
  #along(seq) {
    return (100 * (seq - 1)) / Math.max(1, this.#playback.timeline.length - 1);
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #areClose(one, other) {
    return Math.abs(this.#along(one) - this.#along(other)) < CLOSE_PERCENT;
  }

  /**
   * The commit under the pointer. A turning point's mark draws it from a finger's width away.
   * @param {MouseEvent} event
   */
  #under({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const away = (/** @type {{seq: number}} */ { seq }) => Math.abs(left + (width * this.#along(seq)) / 100 - clientX);
    const [nearest] = this.#reached(this.#chances?.turning_points).sort((one, other) => away(one) - away(other));
    if (nearest && away(nearest) < 12) return nearest.seq;
    return 1 + Math.round(((clientX - left) / width) * (this.#playback.timeline.length - 1));
  }

  /** @param {number} seq */
  #goTo(seq) {
    this.#hovered = undefined;
    this.#playback.go(seq);
  }

  /** @param {number | undefined} seq */
  #hover(seq) {
    const point = seq === undefined ? undefined : pointAt(this.#reached(this.#chances?.points), seq);
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#draw();
  }

  /** Gives the chances at the moment on show in words, for the slider to speak. */
  #draw() {
    const [chances, view, { position, keepsSuspense, timeline }] = [this.#chances, this.#view, this.#playback];
    this.element.hidden = !chances || (!STATES[chances.state] && chances.points.length === 0);
    if (!chances || this.element.hidden) return "";
    const [points, turningPoints] = [this.#reached(chances.points), this.#reached(chances.turning_points)];
    const [sides, now] = [sidesOf(view, points), pointAt(points, position)];
    const reached = keepsSuspense ? position : timeline.length;
    const end = chances.state === "spent" ? (points.at(-1)?.seq ?? 1) : reached;
    const from = [chances, view.colours, end, timeline.length];
    if (from.some((each, index) => each !== this.#drawnFrom[index])) this.#drawBands(points, sides, end);
    this.#drawnFrom = from;
    this.#drawMarks(points, turningPoints);
    this.#drawReadout(this.#hovered ?? now, sides);
    const count = turningPoints.length;
    const named = count > 0 ? `${count} turning point${count > 1 ? "s" : ""}` : "About";
    const isStarting = chances.state === "working" && chances.points.length === 0;
    render(this.#more, isStarting ? "Working it out…" : STATES[chances.state] || named);
    render(
      this.#notes,
      this.#note,
      count > 0 && drawTurningPoints(turningPoints, (seq) => this.#goTo(seq)),
      html(
        "p",
        { class: "soft" },
        "Bots play the fight out from each moment, on every side, and this is how often each side wins. The ± is its 95% margin. Players who think ahead will do better.",
      ),
    );
    return now ? `Chances: ${inWords(now, sides)}.` : "";
  }

  /**
   * The sides are stacked from the floor. Any room above them is the chance that nobody wins.
   * @param {Point[]} points
   * @param {string[]} sides
   * @param {number} end
   */
  #drawBands(points, sides, end) {
    const last = points.at(-1);
    const plotted = last ? [...points, { ...last, seq: end }] : [];
    const edge = (/** @type {number} */ count) =>
      plotted.map((point) => {
        const height = sides.slice(0, count).reduce((sum, side) => sum + chanceOf(point, side), 0);
        return [this.#along(point.seq).toFixed(2), (100 - 100 * height).toFixed(1)];
      });
    const bands = sides.map((side, place) => {
      const band = html("div", { class: bandClass(this.#view, side, place) });
      const corners = [...edge(place + 1), ...edge(place).reverse()];
      band.style.clipPath = `polygon(${corners.map(([x, y]) => `${x}% ${y}%`).join()})`;
      return band;
    });
    const lines = sides.slice(1).map((_, place) => svg("polyline", { points: edge(place + 1).join(" ") }));
    this.#bands.replaceChildren(...bands, svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines));
    const stride = Math.ceil(points.length / SPOKEN_POINTS);
    const spoken = points.filter((point, index) => index % stride === 0 || point === last);
    const course = spoken.map((point) => `Round ${point.round}: ${inWords(point, sides)}.`);
    this.#bands.ariaLabel = ["Each side's chances, as bots estimate them.", ...course].join(" ");
  }

  /**
   * @param {Point[]} points
   * @param {TurningPoint[]} turningPoints
   */
  #drawMarks(points, turningPoints) {
    const rule = (/** @type {number} */ seq, /** @type {string} */ kind) =>
      svg("line", { class: kind, x1: `${this.#along(seq)}%`, x2: `${this.#along(seq)}%`, y2: "100%" });
    // The second of at most three hangs lower if it is close to another.
    const drop = (/** @type {number} */ index) =>
      index === 1 && turningPoints.some((each, other) => other !== 1 && this.#areClose(each.seq, turningPoints[1].seq)) ? 20 : 0;
    const marks = turningPoints.map(({ seq, words }, index) =>
      svg(
        "svg",
        { class: classes("turning-mark", seq === this.#playback.position && "on-show"), x: `${this.#along(seq)}%` },
        svg("title", {}, words),
        svg("line", { y2: "100%" }),
        svg("circle", { cy: 10 + drop(index), r: 8 }),
        svg("text", { y: 14 + drop(index) }, index + 1),
      ),
    );
    render(
      this.#marks,
      points.length > 0 && svg("line", { class: "evens", x2: "100%", y1: "50%", y2: "50%" }),
      this.#hovered && rule(this.#hovered.seq, "hovered"),
      rule(this.#playback.position, "cursor"),
      marks,
    );
  }

  /**
   * @param {Point | undefined} point
   * @param {string[]} sides
   */
  #drawReadout(point, sides) {
    if (!point) {
      render(this.#readout, "Who is winning");
      return render(this.#caption, "by bots' play-outs");
    }
    const figures = sides.map(
      (side, place) =>
        Object.hasOwn(point.chances, side) &&
        html(
          "span",
          { class: "side-chance" },
          html("span", { class: bandClass(this.#view, side, place) }),
          isolated(titled(side)),
          html("b", {}, percentOf(point, side)),
        ),
    );
    const margin = point.margin > 0 && `±${Math.round(100 * point.margin)}, by bots' play-outs`;
    render(this.#readout, figures);
    render(this.#caption, margin || "Decided", this.#chances?.withheld.length ? " · players don't see it" : "");
  }
}

/**
 * @param {Point} point
 * @param {string[]} sides
 */
function inWords(point, sides) {
  const present = sides.filter((side) => Object.hasOwn(point.chances, side));
  return present.map((side) => `${side} ${percentOf(point, side)}`).join(", ");
}
