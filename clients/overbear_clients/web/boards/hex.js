/**
 * @import { Combatant, FightEvent, RuleSet } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, NewMap, Point } from "./board.js"
 * @import { HexMap } from "./hex-grid.js"
 * @import { Stand } from "./token-layer.js"
 * @import { Drag } from "./viewport.js"
 *
 * @typedef {{hex: string, who?: string}} Spot A hex, and which of those in it is meant.
 */
import { classes, render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { isUntried, rangeOf } from "./aims.js";
import { Aligner, MAP_TOOL } from "./aligner.js";
import { cased } from "./badges.js";
import { moveAgainst, pointAtCombatant } from "./board.js";
import { Callout } from "./callout.js";
import { Foresight } from "./foresight.js";
import { boxAround, distance, overlap } from "./geometry.js";
import { border, boundsOf, centreOf, HEX_RADIUS, hexAt, outlines, shifted } from "./hex-grid.js";
import { HexGround } from "./hex-ground.js";
import { moveAtHex, standsOf } from "./hex-pointing.js";
import { pictureOf } from "./hex-preview.js";
import { drawRange } from "./hex-range.js";
import { drawHexTerrain } from "./hex-terrain.js";
import { pointByKeyboard } from "./keyboard.js";
import { Layer } from "./layer.js";
import { drawOutcome } from "./outcome.js";
import { Painter } from "./painter.js";
import { Pointing } from "./pointing.js";
import { strokeFrom } from "./stroke.js";
import { describeTerrain, terrainOf } from "./terrain.js";
import { describeCombatant } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { placingTool, Toolbar } from "./toolbar.js";
import { Viewport } from "./viewport.js";

/** @type {BoardMaker} */
export const hexBoard = (host, ruleSet) => new HexBoard(host, ruleSet);

class HexBoard {
  /** @param {Combatant} combatant */
  figure = ({ ap, at }) => (ap === undefined || !at ? "" : `${ap} AP`);
  #viewport = new Viewport("Hex map. The arrow keys move a cursor, and Enter picks its hex.");
  element = this.#viewport.element;
  #ground = new HexGround(this.#viewport);
  #terrain = new Layer();
  #range = new Layer("hex-range");
  #underTokens = svg("g");
  #tokens = new TokenLayer({ shoots: true });
  #overTokens = svg("g", { class: "over-tokens" });
  #callout = new Callout(this.#viewport);
  #host;
  #painter;
  #aligner;
  #toolbar;
  #foresight;
  /** @type {BoardState} Set by `draw`, before there is anything to point at. */
  #state = /** @type {any} */ (null);
  /** @type {Map<string, Stand>} */
  #stands = new Map();
  /** @type {Spot | null} Under the mouse or the keyboard's cursor. */
  #cursor = null;
  /** @type {Set<string>} The hexes that a brush has been dragged across, or that a token is dragged over. */
  #stroke = new Set();

  /**
   * @param {BoardHost} host
   * @param {RuleSet | null} ruleSet
   */
  constructor(host, ruleSet) {
    const redraw = () => this.draw(this.#state, []);
    this.#host = host;
    this.#painter = new Painter(ruleSet, "hexes", redraw);
    this.#aligner = new Aligner(host, redraw, () => this.#toolbar.take(null));
    this.#toolbar = new Toolbar({ place: placingTool("hex"), ...this.#painter.tools, map: MAP_TOOL }, redraw);
    this.#foresight = new Foresight(host, () => this.#drawMarks());
    this.hint = this.#toolbar.hint;
    this.controls = this.#toolbar.wayBack;
    const drawing = this.#viewport.svg;
    drawing.append(this.#ground.element, this.#terrain.element, this.#range.element);
    drawing.append(this.#underTokens, this.#tokens.element, this.#overTokens);
    this.element.append(this.#toolbar.element, this.#painter.element, this.#aligner.element);

    const under = (/** @type {MouseEvent} */ event) => this.#spotAt(this.#viewport.pointOf(event));
    drawing.addEventListener("click", (event) => this.#pick(under(event)));
    drawing.addEventListener("pointermove", (event) => event.buttons || this.#moveCursor(under(event)));
    drawing.addEventListener("pointerleave", () => this.#moveCursor(null));
    pointByKeyboard(drawing, {
      step: (direction) => (this.#aligner.placing ? this.#aligner.nudge(direction) : this.#step(direction)),
      pick: () => this.#pick(this.#here),
      escape: () => (this.holdsTool ? this.#aligner.cancel() : host.lowerAim()),
      leave: () => this.#moveCursor(null),
    });
    this.pointing = new Pointing(this.#viewport, host, {
      at: (point) => hexAt(this.#state.view.board, point),
      middleOf: centreOf,
      cursor: () => this.#here.hex,
      isTaken: (point) => this.holdsTool || (this.#toolbar.placing && Boolean(this.#spotAt(point)?.who)),
    });
    this.#viewport.onGrab = (point) => this.#grab(point);
  }

  get holdsTool() {
    return this.#toolbar.held !== null;
  }

  /** @param {NewMap} picture */
  alignMap(picture) {
    this.#aligner.expect(picture);
    this.#toolbar.take("map");
  }

  /**
   * @param {BoardState} state
   * @param {readonly FightEvent[]} events
   */
  draw(state, events) {
    const [before, { view, selected }] = [this.#state, state];
    /** @type {HexMap} */
    const map = view.board;
    this.#state = state;
    if (view.combatants !== before?.view.combatants) this.#stands = standsOf(view);
    this.#toolbar.draw(state);
    this.#painter.draw(this.#toolbar.held);
    this.#aligner.draw(view, this.#toolbar.held === "map");
    this.#viewport.onStretch = this.#aligner.placing && ((factor, fixed) => this.#aligner.stretch(factor, fixed));
    this.#ground.draw(view, this.#aligner);
    this.#terrain.draw([map], () => drawHexTerrain(view));

    // On a picture, the whole of it is wanted until everyone has been placed.
    const places = view.map && view.status === "setup" ? [] : [...this.#stands.values()];
    const bounds = this.#aligner.bounds ?? boundsOf(map);
    const focus = places.length && !this.#aligner.placing ? overlap(boxAround(places, 2.5 * HEX_RADIUS), bounds) : bounds;
    this.#viewport.frame(bounds, focus);
    const stand = this.#stands.get(selected ?? "");
    if (stand && selected !== before?.selected) this.#viewport.reveal(stand);

    this.#tokens.draw(state, ({ id }) => this.#stands.get(id), events, centreOf);
    this.#drawMarks();
  }

  #drawMarks() {
    const { view, moves, proposed, selected, aiming } = this.#state;
    const from = view.combatants[selected ?? ""]?.at;
    const aim = !this.holdsTool && aiming.aim && (aiming.aim.at || rangeOf(aiming.aim) > 1) ? aiming.aim : null;
    this.#range.draw([aim, from, view], () => aim && from && drawRange(view, from, aim, aiming.outOfSight));

    const walks = aim || this.holdsTool ? [] : moves.filter(({ command, refused }) => !refused && command.to);
    const reachable = walks.map(({ command }) => `${command.to}`);
    const move = this.holdsTool ? null : this.#foresight.of(this.#state, this.#previewedAt(this.#cursor));
    const { under = [], over = [], hexes = [] } = move ? pictureOf(view, move, (id) => this.#stands.get(id)) : {};
    render(
      this.#underTokens,
      svg("path", { class: classes("hex-reach", proposed?.command.target && "faint"), d: outlines(reachable) }),
      cased("hex-reach-edge", border(reachable)),
      svg("path", { class: "hex-goal", d: outlines(this.#stroke, 3) }),
      svg("path", { class: "hex-cursor", d: outlines(this.#cursor ? [this.#cursor.hex] : [], 1.5) }),
      under,
    );
    render(this.#overTokens, over);
    this.#callout.show(move && drawOutcome(view, move), hexes.map(centreOf), [...this.#stands.values()]);
  }

  /**
   * Of two who share a hex, the nearer.
   * @param {Point} point
   * @returns {Spot | null}
   */
  #spotAt(point) {
    const hex = hexAt(this.#state.view.board, point);
    const away = (/** @type {string} */ id) => distance(this.#stands.get(id) ?? point, point);
    return hex ? { hex, who: this.#occupants(hex).sort((one, other) => away(one) - away(other))[0] } : null;
  }

  /** @param {string} hex */
  #occupants(hex) {
    return [...this.#stands.keys()].filter((id) => this.#state.view.combatants[id].at === hex);
  }

  /**
   * The move to show while the pointer rests on a spot. Only a power is worth asking about at every hex.
   * @param {Spot | null} spot
   */
  #previewedAt(spot) {
    if (!spot) return undefined;
    const who = this.#refreshed(spot).who;
    const move = who ? moveAgainst(this.#state, who) : moveAtHex(this.#state, spot.hex);
    return move && (!isUntried(move) || who || move.command.power) ? move : undefined;
  }

  /**
   * Whoever was there when the cursor came may have gone.
   * @param {Spot} spot
   * @returns {Spot}
   */
  #refreshed({ hex, who }) {
    const occupants = this.#occupants(hex);
    return { hex, who: occupants.find((id) => id === who) ?? occupants[0] };
  }

  /** Where the keyboard acts: at the cursor, which sets out from the selected combatant. */
  get #here() {
    const { view, selected } = this.#state;
    return this.#refreshed(this.#cursor ?? { hex: view.combatants[selected ?? ""]?.at ?? "0101", who: selected ?? "" });
  }

  /** @param {Spot | null} spot */
  #moveCursor(spot) {
    if (spot?.hex === this.#cursor?.hex && spot?.who === this.#cursor?.who) return;
    this.#cursor = spot;
    this.#drawMarks();
  }

  /** @param {Spot | null} spot */
  #pick(spot) {
    if (!spot || this.#aligner.placing) return;
    const [state, { hex, who }] = [this.#state, spot];
    const move = moveAtHex(state, hex);
    if (this.#painter.isPainting) this.#paint([hex]);
    else if (who && this.#toolbar.placing) this.#host.select(who);
    else if (who) pointAtCombatant(state, this.#host, who, "attack");
    else if (this.#toolbar.placing && state.selected) this.#place(state.selected, hex);
    // A second tap walks, or works a door. It takes the large button to spend a power.
    else if (move?.command.power) this.#host.propose(move);
    else if (move) this.#host.point(move);
  }

  /**
   * @param {string} actor
   * @param {string} at
   */
  async #place(actor, at) {
    if (await this.#host.send({ do: "edit", actor, set: { at } })) this.#toolbar.notePlaced();
  }

  /** @param {string[]} hexes */
  #paint(hexes) {
    const command = this.#painter.paint(this.#state.view, hexes);
    if (command) this.#host.send(command);
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #grab(start) {
    if (this.#aligner.placing) return this.#aligner.grab(start);
    const under = (/** @type {Point} */ point) => hexAt(this.#state.view.board, point);
    if (this.#painter.isPainting) {
      return strokeFrom(start, under, this.#stroke, () => this.#drawMarks(), (hexes) => this.#paint(hexes));
    }
    const { hex: origin, who } = this.#spotAt(start) ?? {};
    if (!who || !this.#toolbar.placing) return null;
    this.#host.select(who);
    const mark = (/** @type {string | null} */ hex) => {
      this.#stroke = new Set(hex ? [hex] : []);
      this.#drawMarks();
    };
    const drop = (/** @type {Point} */ point) => {
      const hex = under(point);
      if (hex && hex !== origin) this.#place(who, hex);
      mark(null);
    };
    return { move: (point) => mark(under(point)), drop, cancel: () => mark(null) };
  }

  /**
   * In a hex that two share, the cursor stops at each.
   * @param {Point} direction
   */
  #step({ x, y }) {
    const [{ board }, here] = [this.#state.view, this.#here];
    const inOrder = (/** @type {string} */ hex) => (x + y > 0 ? this.#occupants(hex) : this.#occupants(hex).reverse());
    const sharer = inOrder(here.hex)[inOrder(here.hex).indexOf(here.who ?? "") + 1];
    const hex = sharer ? here.hex : (shifted(board, here.hex, x, y) ?? here.hex);
    const spot = { hex, who: sharer ?? inOrder(hex)[0] };
    this.#moveCursor(spot);
    this.#viewport.reveal(centreOf(hex));
    announce(`${hex}, ${this.#describe(spot)}`);
  }

  /** @param {Spot} spot */
  #describe(spot) {
    const { view, aiming } = this.#state;
    const [terrain, move] = [terrainOf(view)[spot.hex], !spot.who && this.#previewedAt(spot)];
    const facts = [
      spot.who && describeCombatant(view.combatants[spot.who]),
      view.board.walls.includes(spot.hex) && "wall",
      terrain && describeTerrain(terrain),
      aiming.aim && aiming.outOfSight.includes(spot.hex) && "out of sight",
      move && move.label,
      move && move.preview?.detail,
    ];
    return facts.filter(Boolean).join(", ") || "empty";
  }
}
