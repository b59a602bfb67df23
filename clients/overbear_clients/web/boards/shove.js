/**
 * @import { FightEvent, RuleSet } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, Point } from "./board.js"
 * @import { FieldLayout } from "./shove-field.js"
 * @import { PlacedSpot, Spot } from "./shove-spots.js"
 * @import { Drag } from "./viewport.js"
 */
import { html, render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { untried } from "./aims.js";
import { Backdrop } from "./backdrop.js";
import { moveAgainst, pointAtCombatant } from "./board.js";
import { Callout } from "./callout.js";
import { Foresight } from "./foresight.js";
import { boxAround, distance, grown, middleOf, taller } from "./geometry.js";
import { pointByKeyboard } from "./keyboard.js";
import { drawOutcome } from "./outcome.js";
import { Painter } from "./painter.js";
import { Pointing } from "./pointing.js";
import { boxAroundZones, layOut, MARGIN, zoneAt } from "./shove-field.js";
import { drawImpactBar } from "./shove-impact.js";
import * as marks from "./shove-marks.js";
import { drawOverlay } from "./shove-overlay.js";
import { Ruling } from "./shove-ruling.js";
import { describeSpot, nextSpot, spotsOf, spotUnder } from "./shove-spots.js";
import { drawZoneTerrain, hazardsOf } from "./shove-terrain.js";
import { strokeFrom } from "./stroke.js";
import { TOKEN_RADIUS } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { placingTool, Toolbar } from "./toolbar.js";
import { Viewport } from "./viewport.js";

const TOOLS = {
  place: placingTool("zone"),
  link: { label: "Link", hint: () => "Pick another in the selected one's zone, to link or part them." },
};
/** About what a row of tools covers on a phone, in the drawing's units. */
const TOOLS_HEIGHT = 66;
/** Verbs that are aimed at allies, so that pointing at one does not select him. */
const FRIENDLY = ["engage", "support"];

/** @type {BoardMaker} */
export const shoveBoard = (host, ruleSet) => new ShoveBoard(host, ruleSet);

class ShoveBoard {
  #viewport = new Viewport("The field. The arrow keys move between zones and combatants, and Enter picks.");
  #bar = html("div", { class: "shove-bar" });
  element = html("div", { class: "shove" }, this.#bar, this.#viewport.element);
  #backdrop = new Backdrop();
  #ground = svg("g");
  #marks = svg("g");
  #tokens = new TokenLayer({ adorn: marks.drawShield });
  #callout = new Callout(this.#viewport);
  #host;
  #painter;
  #toolbar;
  #foresight;
  #ruling;
  /** @type {BoardState} Set by `draw`, before there is anything to point at. */
  #state = /** @type {any} */ (null);
  /** @type {FieldLayout} */
  #field = { zones: new Map(), places: new Map(), bounds: boxAround([], 1) };
  /** @type {Spot | null} Under the mouse or the keyboard's cursor. */
  #cursor = null;
  /** @type {string | undefined} On whom the next point of Impact goes. */
  #subject;
  /** @type {Set<string>} The zones that a brush has been dragged across. */
  #stroke = new Set();

  /**
   * @param {BoardHost} host
   * @param {RuleSet | null} ruleSet
   */
  constructor(host, ruleSet) {
    const redraw = () => this.draw(this.#state, []);
    this.#host = host;
    this.#painter = new Painter(ruleSet, "zones", redraw);
    this.#toolbar = new Toolbar({ ...TOOLS, ...this.#painter.tools }, redraw);
    this.#foresight = new Foresight(host, () => this.#drawMarks());
    this.#ruling = new Ruling(host);
    this.hint = this.#toolbar.hint;
    this.controls = html("div", { class: "shove-controls" }, this.#toolbar.wayBack, this.#ruling.element);
    const drawing = this.#viewport.svg;
    drawing.append(this.#backdrop.element, this.#ground, this.#marks, this.#tokens.element);
    this.#viewport.element.append(this.#toolbar.element, this.#painter.element);

    drawing.addEventListener("click", ({ target }) => this.#pick(spotUnder(target)));
    drawing.addEventListener(
      "pointermove",
      (event) => event.buttons || this.#moveCursor(spotUnder(event.target)),
    );
    drawing.addEventListener("pointerleave", () => this.#moveCursor(null));
    pointByKeyboard(drawing, {
      step: (direction) => this.#step(direction),
      pick: () => this.#pick(this.#hereAmong(this.#spots)),
      escape: () => this.#toolbar.take(null),
      leave: () => this.#moveCursor(null),
    });
    this.pointing = new Pointing(this.#viewport, host, {
      at: (point) => zoneAt(this.#field, point),
      middleOf: this.#middleOf,
      cursor: () => zoneAt(this.#field, this.#hereAmong(this.#spots).at),
      isTaken: (point) => this.holdsTool || (this.#toolbar.placing && this.#tokenAt(point) !== undefined),
    });
    this.#viewport.onGrab = (point) => this.#grab(point);
  }

  get holdsTool() {
    return this.#toolbar.held !== null;
  }

  /**
   * @param {BoardState} state
   * @param {readonly FightEvent[]} events
   */
  draw(state, events) {
    const { view, proposed } = state;
    if (view !== this.#state?.view) {
      this.#field = layOut(view);
      render(this.#ground, marks.drawGround(view, this.#field), drawZoneTerrain(view, this.#field));
    }
    const justProposed = proposed !== this.#state?.proposed && proposed?.command.effect !== "break";
    const wanted = [justProposed && proposed?.command.who, this.#subject, ...view.board.involved];
    this.#state = state;
    this.#subject = wanted.find((id) => this.#isInvolved(id));

    this.#backdrop.draw(view.map, this.#field.bounds);
    this.#toolbar.draw(state);
    this.#painter.draw(this.#toolbar.held);
    this.#tokens.draw(state, ({ id }) => this.#field.places.get(id), events, this.#middleOf);
    this.#ruling.draw(state);
    this.#redraw();
  }

  #redraw() {
    render(
      this.#bar,
      drawImpactBar(this.#state, this.#subject, (move) => this.#host.point(move)),
    );
    this.#drawMarks();
    this.#frame();
  }

  /** Keeps everyone in sight, and the zones that can be pointed at. While Impact is spent, only the involved. */
  #frame() {
    const { view, proposed, gm } = this.#state;
    /** @type {string[]} */
    const ids = view.pending ? view.board.involved : Object.keys(view.combatants);
    const zones = [...ids.map((id) => view.combatants[id].at), ...this.#destinations.keys(), ...hazardsOf(proposed)];
    const [{ bounds }, focus] = [this.#field, boxAroundZones(this.#field, zones, view.pending ? 4 : MARGIN)];
    // The GM's tools lie over the field's ends, where a cliff is likely to be and a brush must reach.
    const headroom = gm && !view.pending && view.board.terrain ? TOOLS_HEIGHT : 0;
    if (this.#painter.isPainting) this.#viewport.frame(grown(bounds, TOOLS_HEIGHT));
    else this.#viewport.frame(taller(bounds, headroom), taller(focus, headroom));
  }

  #drawMarks() {
    const [{ view }, field, cursor] = [this.#state, this.#field, this.#cursor];
    const onToken = cursor?.kind === "combatant" && !view.pending;
    const pointed = onToken ? moveAgainst(this.#state, cursor.id) : this.#moveAt(cursor);
    const move = this.holdsTool ? null : this.#foresight.of(this.#state, pointed);
    const involved = view.board.involved.filter((/** @type {string} */ id) => this.#isInvolved(id));
    const marked = { destinations: this.#destinations, stroke: [...this.#stroke], breakable: this.#breaks };
    render(this.#marks, drawOverlay(view, field, { ...marked, involved, subject: this.#subject, cursor, move }));

    const ids = [move?.command.actor, move?.command.who ?? move?.command.target];
    const subjects = [...ids.flatMap((id) => field.places.get(`${id}`) ?? []), ...hazardsOf(move).map(this.#middleOf)];
    this.#callout.show(move && drawOutcome(view, move), subjects, [...field.places.values()]);
  }

  /** @param {string} zone */
  #middleOf = (zone) => middleOf(this.#field.zones.get(zone) ?? this.#field.bounds);

  /** @param {string} id */
  #isInvolved(id) {
    const { board, combatants } = this.#state.view;
    return board.involved.includes(id) && combatants[id].health !== "down" && combatants[id].at !== null;
  }

  get #legalMoves() {
    return this.#toolbar.held ? [] : this.#state.moves.filter(({ refused }) => !refused);
  }

  /** The move that pointing at each zone would make. Of two that lead there, the first listed. */
  get #destinations() {
    const moves = this.#legalMoves.filter(
      ({ command: { to, who } }) => to && (!who || who === this.#subject),
    );
    return new Map(moves.reverse().map((move) => [`${move.command.to}`, move]));
  }

  /** The move that would break each link. */
  get #breaks() {
    const moves = this.#legalMoves.filter(({ command }) => command.effect === "break");
    return new Map(moves.map((move) => [marks.linkKey(`${move.command.who}`, `${move.command.from}`), move]));
  }

  /** @param {Spot | null} spot */
  #moveAt(spot) {
    if (spot?.kind === "zone") return this.#destinations.get(spot.id);
    return spot?.kind === "link" ? this.#breaks.get(spot.id) : undefined;
  }

  /** @param {Spot | null} spot */
  #moveCursor(spot) {
    if (spot?.kind === this.#cursor?.kind && spot?.id === this.#cursor?.id) return;
    this.#cursor = spot;
    this.#drawMarks();
  }

  /** @param {Spot | null} spot */
  #pick(spot) {
    const move = this.#moveAt(spot);
    const { view, selected, moves } = this.#state;
    if (this.#painter.isPainting) this.#paint(spot?.kind === "combatant" ? [view.combatants[spot.id].at] : [spot?.id]);
    else if (spot?.kind === "combatant") this.#pickCombatant(spot.id);
    else if (spot?.kind === "zone" && this.#toolbar.placing && selected) this.#place(selected, spot.id);
    else if (move) this.#host.point(move);
    else if (spot?.kind === "zone" && selected && moves.length > 0 && !view.pending && !this.holdsTool)
      this.#host.propose(untried({ do: "move", actor: selected, to: spot.id }, `Move to ${spot.id}`));
  }

  /** @param {string} id */
  #pickCombatant(id) {
    const { view, selected, proposed } = this.#state;
    const [chosen, picked] = [view.combatants[selected ?? ""], view.combatants[id]];
    const verb = proposed?.command.do ?? "";
    const friendly =
      FRIENDLY.includes(verb) &&
      this.#legalMoves.find(({ command }) => command.do === verb && command.target === id);
    if (this.#toolbar.held === "link" && chosen && chosen !== picked && chosen.at === picked.at) {
      const others = chosen.engaged.filter((/** @type {string} */ other) => other !== id);
      const engaged = others.length < chosen.engaged.length ? others : [...others, id];
      this.#host.send({ do: "edit", actor: chosen.id, set: { engaged } });
    } else if (this.#toolbar.held || this.#toolbar.placing) {
      this.#host.select(id);
    } else if (this.#isInvolved(id) && view.choices[view.pending ?? ""]) {
      this.#chooseSubject(id);
    } else if (friendly) {
      this.#host.propose(friendly);
    } else {
      pointAtCombatant(this.#state, this.#host, id, "shove");
    }
  }

  /** @param {string} id */
  #chooseSubject(id) {
    const { view, proposed } = this.#state;
    this.#subject = id;
    this.#host.select(view.pending);
    // A proposal about somebody else would leave the wrong move on the main button.
    const own = this.#legalMoves.find(({ command }) => command.who === id);
    if (own && proposed?.command.who && proposed.command.who !== id) this.#host.propose(own);
    this.#redraw();
  }

  /**
   * @param {string} actor
   * @param {string} at
   */
  async #place(actor, at) {
    if (this.#state.view.combatants[actor]?.at === at) return;
    if (await this.#host.send({ do: "edit", actor, set: { at } })) this.#toolbar.notePlaced();
  }

  /** @param {(string | null | undefined)[]} places Whatever is no zone is passed over. */
  #paint(places) {
    const zones = [...this.#field.zones.keys()].filter((zone) => places.includes(zone));
    const command = this.#painter.paint(this.#state.view, zones);
    if (command) this.#host.send(command);
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #grab(start) {
    if (this.#painter.isPainting) {
      const under = (/** @type {Point} */ point) => zoneAt(this.#field, point);
      return strokeFrom(start, under, this.#stroke, () => this.#drawMarks(), (zones) => this.#paint(zones));
    }
    const held = this.#tokenAt(start);
    if (held === undefined || !this.#toolbar.placing) return null;
    this.#host.select(held);
    return {
      move: (point) => this.#moveCursor({ kind: "zone", id: zoneAt(this.#field, point) ?? "" }),
      drop: (point) => {
        const zone = zoneAt(this.#field, point);
        if (zone) this.#place(held, zone);
      },
      cancel: () => this.#moveCursor(null),
    };
  }

  /** @param {Point} point */
  #tokenAt(point) {
    return [...this.#field.places].find(([, at]) => distance(at, point) <= TOKEN_RADIUS)?.[0];
  }

  /** All that the keyboard can reach. */
  get #spots() {
    const breaks = this.#breaks;
    const links = marks.linksOf(this.#state.view, this.#field).filter(({ key }) => breaks.has(key));
    return spotsOf(this.#field, links);
  }

  /** @param {PlacedSpot[]} spots */
  #hereAmong(spots) {
    const from = this.#cursor ?? { kind: "combatant", id: this.#subject ?? this.#state.selected };
    return spots.find(({ kind, id }) => kind === from.kind && id === from.id) ?? spots[0];
  }

  /** @param {Point} direction */
  #step(direction) {
    const spots = this.#spots;
    const spot = nextSpot(spots, this.#hereAmong(spots), direction);
    this.#moveCursor(spot);
    this.#viewport.reveal(spot.at);
    announce(describeSpot(this.#state.view, spot, this.#moveAt(spot)));
  }
}
