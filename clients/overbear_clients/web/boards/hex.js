/**
 * @import { FightEvent } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, Box, Point } from "./board.js"
 * @import { HexMap } from "./hex-grid.js"
 * @import { Drag } from "./viewport.js"
 */
import { button } from "../ui/controls.js";
import { classes, html, render, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { pointAtCombatant } from "./board.js";
import {
  boundsOf,
  centreOf,
  drawLabel,
  HEX_RADIUS,
  hexAt,
  hexesIn,
  mortar,
  outlines,
  shifted,
} from "./hex-grid.js";
import { drawPreview } from "./hex-preview.js";
import { describeCombatant } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { boxAround, Viewport } from "./viewport.js";

/** @type {Map<string, [right: number, down: number]>} */
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** With more hexes than this in sight, their labels would be too small to read and slow to draw. */
const MOST_LABELS = 900;

const TOOL_HINTS = {
  place: "Drag a token, or pick one and then a hex.",
  wall: "Pick or drag over hexes to build walls, or to clear them.",
};

/** @type {BoardMaker} */
export const hexBoard = (host) => new HexBoard(host);

class HexBoard {
  figures = { ap: "AP" };
  #host;
  #viewport = new Viewport("Hex map. The arrow keys move a cursor, and Enter picks its hex.");
  element = this.#viewport.element;
  #ground = svg("path", { class: "hex-ground" });
  #labels = svg("g", { class: "hex-labels", "aria-hidden": true });
  #marks = svg("g");
  #tokens = new TokenLayer();
  #toolbar = html("div", { class: "board-corner" });
  /** @type {BoardState | null} */
  #state = null;
  /** @type {keyof typeof TOOL_HINTS | null} */
  #tool = null;
  /** @type {string | null} The hex under the mouse or the keyboard's cursor. */
  #cursor = null;
  /** @type {Set<string>} The hexes that a drag of the wall tool has crossed. */
  #stroke = new Set();

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    const drawing = this.#viewport.svg;
    drawing.setAttribute("role", "application");
    drawing.append(this.#ground, this.#labels, this.#marks, this.#tokens.element);
    this.element.append(this.#toolbar);

    const under = (/** @type {MouseEvent} */ event) => this.#hexAt(this.#viewport.pointOf(event));
    drawing.addEventListener("click", (event) => this.#pick(under(event)));
    drawing.addEventListener("pointermove", (event) => event.buttons || this.#moveCursor(under(event)));
    drawing.addEventListener("pointerleave", () => this.#moveCursor(null));
    drawing.addEventListener("blur", () => this.#moveCursor(null));
    drawing.addEventListener("keydown", (event) => this.#key(event));
    this.#viewport.onGrab = (point) => this.#grab(point);
    this.#viewport.onLook = (visible) => this.#drawLabels(visible);
  }

  /**
   * @param {BoardState} state
   * @param {readonly FightEvent[]} events
   */
  draw(state, events) {
    const before = this.#state;
    /** @type {HexMap} */
    const map = state.view.board;
    this.#state = state;
    if (!state.gm) this.#tool = null;
    if (map.columns !== before?.view.board.columns || map.rows !== before.view.board.rows) {
      this.#ground.setAttribute("d", outlines(hexesIn(map)));
    }

    const places = Object.values(state.view.combatants).flatMap(({ at }) => (at ? [centreOf(at)] : []));
    const bounds = boundsOf(map);
    this.#viewport.frame(
      bounds,
      places.length ? overlap(boxAround(places, 2.5 * HEX_RADIUS), bounds) : bounds,
    );
    const selectedAt = state.view.combatants[state.selected ?? ""]?.at;
    if (selectedAt && state.selected !== before?.selected) this.#viewport.reveal(centreOf(selectedAt));

    this.#tokens.draw(state, ({ at }) => (at ? centreOf(at) : null), events, centreOf);
    this.#drawMarks();
    this.#drawToolbar();
  }

  /** @param {Box} visible */
  #drawLabels(visible) {
    const hexes = this.#state ? hexesIn(this.#state.view.board, visible) : [];
    render(this.#labels, hexes.length <= MOST_LABELS && hexes.map(drawLabel));
  }

  #drawMarks() {
    if (!this.#state) return;
    const { view, moves, proposed } = this.#state;
    const reachable = moves.flatMap(({ command, refused }) =>
      refused || !command.to ? [] : [`${command.to}`],
    );
    const filled = Object.values(view.combatants).flatMap(({ at }) => at ?? []);
    const previewed = this.#walkTo(this.#cursor) ?? proposed;
    render(
      this.#marks,
      svg("path", { class: "hex-walls", d: outlines(view.board.walls, 1.5) }),
      svg("path", { class: "hex-mortar", d: mortar(view.board.walls) }),
      svg("path", { class: "hex-filled", d: outlines(filled, 1) }),
      svg("path", {
        class: classes("hex-reach", proposed?.command.target && "faint"),
        d: outlines(this.#tool ? [] : reachable, 1.5),
      }),
      svg("path", { class: "hex-goal", d: outlines(this.#stroke, 3) }),
      svg("path", { class: "hex-cursor", d: outlines(this.#cursor ? [this.#cursor] : [], 1.5) }),
      !this.#tool && previewed && drawPreview(view, previewed),
    );
  }

  #drawToolbar() {
    const toggle = (/** @type {keyof typeof TOOL_HINTS} */ tool, /** @type {string} */ label) =>
      button([icon(tool), label], () => this.#takeTool(this.#tool === tool ? null : tool), {
        class: "quiet small",
        "aria-pressed": this.#tool === tool,
      });
    render(
      this.#toolbar,
      this.#state?.gm &&
        html("div", { class: "board-tools" }, toggle("place", "Place"), toggle("wall", "Walls")),
      this.#tool && html("p", { class: "board-hint" }, TOOL_HINTS[this.#tool]),
    );
  }

  /** @param {keyof typeof TOOL_HINTS | null} tool */
  #takeTool(tool) {
    this.#tool = tool;
    this.#drawMarks();
    this.#drawToolbar();
  }

  /** @param {Point} point */
  #hexAt(point) {
    return this.#state && hexAt(this.#state.view.board, point);
  }

  /** @param {string | null} hex */
  #occupant(hex) {
    return Object.values(this.#state?.view.combatants ?? {}).find(({ at }) => hex !== null && at === hex);
  }

  /** @param {string | null} hex */
  #walkTo(hex) {
    return this.#state?.moves.find(({ command, refused }) => !refused && command.to === hex);
  }

  /** Before the start there is nothing to do with a token but place it, so the tool is not needed. */
  get #placing() {
    const inSetup = this.#state?.gm && this.#state.view.status === "setup";
    return this.#tool === "place" || (this.#tool === null && inSetup);
  }

  /** @param {string | null} hex */
  #moveCursor(hex) {
    if (hex === this.#cursor) return;
    this.#cursor = hex;
    this.#drawMarks();
  }

  /** @param {string | null} hex */
  #pick(hex) {
    const state = this.#state;
    if (!state || !hex) return;
    const occupant = this.#occupant(hex);
    const walk = this.#walkTo(hex);
    if (this.#tool === "wall") this.#changeWalls([hex]);
    else if (occupant && this.#placing) this.#host.select(occupant.id);
    else if (occupant) pointAtCombatant(state, this.#host, occupant.id);
    else if (this.#placing && state.selected) this.#place(state.selected, hex);
    else if (walk && state.proposed?.command.to === hex) this.#host.play(walk.command);
    else if (walk) this.#host.propose(walk);
  }

  /**
   * @param {string} actor
   * @param {string} at
   */
  #place(actor, at) {
    this.#host.play({ do: "edit", actor, set: { at } });
  }

  /**
   * Clears walls if the first of `hexes` is one, and builds them otherwise.
   * @param {string[]} hexes
   */
  #changeWalls(hexes) {
    const walls = new Set(this.#state?.view.board.walls);
    const clearing = walls.has(hexes[0]);
    const changed = hexes.filter((hex) => walls.has(hex) === clearing && !this.#occupant(hex));
    if (changed.length > 0) this.#host.play({ do: "walls", [clearing ? "remove" : "add"]: changed });
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #grab(start) {
    const held = this.#placing ? this.#occupant(this.#hexAt(start)) : undefined;
    if (!held && this.#tool !== "wall") return null;
    const move = (/** @type {Point} */ point) => {
      const hex = this.#hexAt(point);
      if (held) this.#stroke.clear();
      if (hex) this.#stroke.add(hex);
      this.#drawMarks();
    };
    const cancel = () => {
      this.#stroke.clear();
      this.#drawMarks();
    };
    const drop = () => {
      const [first] = this.#stroke;
      if (!held) this.#changeWalls([...this.#stroke]);
      else if (first && first !== held.at) this.#place(held.id, first);
      cancel();
    };
    if (held) this.#host.select(held.id);
    move(start);
    return { move, drop, cancel };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#state) return;
    const { view, selected } = this.#state;
    const here = this.#cursor ?? view.combatants[selected ?? ""]?.at ?? "0101";
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      const hex = shifted(view.board, here, ...arrow) ?? here;
      this.#moveCursor(hex);
      this.#viewport.reveal(centreOf(hex));
      announce(`${hex}, ${this.#describe(hex)}`);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(here);
    } else if (event.key === "Escape") {
      this.#takeTool(null);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} hex */
  #describe(hex) {
    const occupant = this.#occupant(hex);
    if (occupant) return describeCombatant(occupant);
    return this.#state?.view.board.walls.includes(hex) ? "wall" : (this.#walkTo(hex)?.label ?? "empty");
  }
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const right = Math.min(one.x + one.width, other.x + other.width);
  const bottom = Math.min(one.y + one.height, other.y + other.height);
  return { x, y, width: right - x, height: bottom - y };
}
