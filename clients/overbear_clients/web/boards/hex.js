/**
 * @import { Combatant, FightEvent, View } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, Box, Point } from "./board.js"
 * @import { HexMap } from "./hex-grid.js"
 * @import { Drag } from "./viewport.js"
 */
import { classes, render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { pointAtCombatant } from "./board.js";
import { boxAround, overlap } from "./geometry.js";
import {
  boundsOf,
  centreOf,
  drawLabel,
  HEX_RADIUS,
  hexAt,
  hexesAlong,
  hexesIn,
  mortar,
  outlines,
  shifted,
} from "./hex-grid.js";
import { drawPreview } from "./hex-preview.js";
import { pointByKeyboard } from "./keyboard.js";
import { describeCombatant } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { Toolbar } from "./toolbar.js";
import { Viewport } from "./viewport.js";

/** With more hexes than this in sight, their labels would be too small to read and slow to draw. */
const MOST_LABELS = 900;

const TOOLS = {
  place: { label: "Place", hint: "Drag a token, or pick one and then a hex." },
  wall: { label: "Walls", hint: "Pick or drag over hexes to build walls." },
  erase: {
    label: "Erase",
    hint: "Pick or drag over walls to clear them.",
    offered: (/** @type {View} */ { board }) => board.walls.length > 0,
  },
};

/** @type {BoardMaker} */
export const hexBoard = (host) => new HexBoard(host);

class HexBoard {
  /** @param {Combatant} combatant */
  figure = ({ ap }) => (ap === undefined ? "" : `${ap} AP`);
  #host;
  #viewport = new Viewport("Hex map. The arrow keys move a cursor, and Enter picks its hex.");
  element = this.#viewport.element;
  #ground = svg("path", { class: "hex-ground" });
  #labels = svg("g", { class: "hex-labels", "aria-hidden": true });
  #marks = svg("g");
  #tokens = new TokenLayer();
  #toolbar = new Toolbar(TOOLS, () => this.#drawMarks());
  hint = this.#toolbar.hint;
  /** @type {BoardState | null} */
  #state = null;
  /** @type {string | null} The hex under the mouse or the keyboard's cursor. */
  #cursor = null;
  /** @type {Set<string>} The hexes that a drag of the wall tool has crossed. */
  #stroke = new Set();

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    const drawing = this.#viewport.svg;
    drawing.append(this.#ground, this.#labels, this.#marks, this.#tokens.element);
    this.element.append(this.#toolbar.element);

    const under = (/** @type {MouseEvent} */ event) => this.#hexAt(this.#viewport.pointOf(event));
    drawing.addEventListener("click", (event) => this.#pick(under(event)));
    drawing.addEventListener("pointermove", (event) => event.buttons || this.#moveCursor(under(event)));
    drawing.addEventListener("pointerleave", () => this.#moveCursor(null));
    pointByKeyboard(drawing, {
      step: (direction) => this.#step(direction),
      pick: () => this.#pick(this.#here),
      escape: () => this.#toolbar.take(null),
      leave: () => this.#moveCursor(null),
    });
    this.#viewport.onGrab = (point) => this.#grab(point);
    this.#viewport.onLook = (visible) => this.#drawLabels(visible);
  }

  get holdsTool() {
    return this.#toolbar.held !== null;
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
    this.#toolbar.draw(state);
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
        d: outlines(this.#toolbar.held ? [] : reachable, 3),
      }),
      svg("path", { class: "hex-goal", d: outlines(this.#stroke, 3) }),
      svg("path", { class: "hex-cursor", d: outlines(this.#cursor ? [this.#cursor] : [], 1.5) }),
      !this.#toolbar.held && previewed && drawPreview(view, previewed),
    );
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

  /** Where the keyboard acts: at the cursor, which sets out from the selected combatant. */
  get #here() {
    return this.#cursor ?? this.#state?.view.combatants[this.#state.selected ?? ""]?.at ?? "0101";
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
    if (this.#holdsWallTool) this.#changeWalls([hex]);
    else if (occupant && this.#toolbar.placing) this.#host.select(occupant.id);
    else if (occupant) pointAtCombatant(state, this.#host, occupant.id, "attack");
    else if (this.#toolbar.placing && state.selected) this.#place(state.selected, hex);
    else if (walk) this.#host.point(walk);
    else if (state.selected && state.moves.length > 0) this.#host.explain({ do: "move", actor: state.selected, to: hex });
  }

  /**
   * @param {string} actor
   * @param {string} at
   */
  #place(actor, at) {
    this.#host.send({ do: "edit", actor, set: { at } });
  }

  get #holdsWallTool() {
    return this.#toolbar.held === "wall" || this.#toolbar.held === "erase";
  }

  /** @param {string[]} hexes */
  #changeWalls(hexes) {
    const walls = new Set(this.#state?.view.board.walls);
    const clearing = this.#toolbar.held === "erase";
    const changed = hexes.filter((hex) => walls.has(hex) === clearing && !this.#occupant(hex));
    if (changed.length > 0) this.#host.send({ do: "walls", [clearing ? "remove" : "add"]: changed });
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #grab(start) {
    const held = this.#toolbar.placing ? this.#occupant(this.#hexAt(start)) : undefined;
    const map = this.#state?.view.board;
    if (!held && !this.#holdsWallTool) return null;
    let last = start;
    const move = (/** @type {Point} */ point) => {
      if (held) this.#stroke.clear();
      for (const hex of hexesAlong(map, held ? point : last, point)) this.#stroke.add(hex);
      last = point;
      this.#drawMarks();
    };
    const cancel = () => {
      this.#stroke.clear();
      this.#drawMarks();
    };
    const drop = (/** @type {Point} */ point) => {
      move(point);
      const [first] = this.#stroke;
      if (this.#holdsWallTool) this.#changeWalls([...this.#stroke]);
      else if (held && first && first !== held.at) this.#place(held.id, first);
      cancel();
    };
    if (held) this.#host.select(held.id);
    move(start);
    return { move, drop, cancel };
  }

  /** @param {Point} direction */
  #step({ x, y }) {
    if (!this.#state) return;
    const hex = shifted(this.#state.view.board, this.#here, x, y) ?? this.#here;
    this.#moveCursor(hex);
    this.#viewport.reveal(centreOf(hex));
    announce(`${hex}, ${this.#describe(hex)}`);
  }

  /** @param {string} hex */
  #describe(hex) {
    const occupant = this.#occupant(hex);
    if (occupant) return describeCombatant(occupant);
    const walk = this.#walkTo(hex);
    if (walk) return `${walk.label}, ${walk.preview?.detail}`;
    return this.#state?.view.board.walls.includes(hex) ? "wall" : "empty";
  }
}
