/**
 * @import { FightEvent } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, Point } from "./board.js"
 * @import { FieldLayout } from "./shove-field.js"
 * @import { PlacedSpot, Spot } from "./shove-spots.js"
 * @import { Drag } from "./viewport.js"
 */
import { classes, html, render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { pointAtCombatant } from "./board.js";
import { boxAround, distance, grown } from "./geometry.js";
import { pointByKeyboard } from "./keyboard.js";
import { layOut, zoneAt } from "./shove-field.js";
import { drawImpactBar } from "./shove-impact.js";
import * as marks from "./shove-marks.js";
import { Ruling } from "./shove-ruling.js";
import { nextSpot, spotsOf, spotUnder } from "./shove-spots.js";
import { describeCombatant, TOKEN_RADIUS } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { Toolbar } from "./toolbar.js";
import { Viewport } from "./viewport.js";

const TOOLS = {
  place: { label: "Place", hint: "Drag a token, or pick one and then a zone." },
  link: { label: "Link", hint: "Pick another in the selected one's zone, to link or part them." },
};
/** Verbs that are aimed at allies, so that pointing at one does not select him. */
const FRIENDLY = ["engage", "support"];

/** @type {BoardMaker} */
export const shoveBoard = (host) => new ShoveBoard(host);

class ShoveBoard {
  #viewport = new Viewport("The field. The arrow keys move between zones and combatants, and Enter picks.");
  #bar = html("div", { class: "shove-bar" });
  element = html("div", { class: "shove" }, this.#bar, this.#viewport.element);
  #ground = svg("g");
  #marks = svg("g");
  #tokens = new TokenLayer(undefined, marks.drawShield);
  #toolbar = new Toolbar(TOOLS, () => this.#redraw());
  hint = this.#toolbar.hint;
  #host;
  #ruling;
  /** @type {BoardState} Set by `draw`, before there is anything to point at. */
  #state = /** @type {any} */ (null);
  /** @type {FieldLayout} */
  #field = { zones: new Map(), places: new Map(), bounds: boxAround([], 1) };
  /** @type {Spot | null} Under the mouse or the keyboard's cursor. */
  #cursor = null;
  /** @type {string | undefined} On whom the next point of Impact goes. */
  #subject;

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    this.#ruling = new Ruling(host);
    this.controls = this.#ruling.element;
    const drawing = this.#viewport.svg;
    drawing.append(this.#ground, this.#marks, this.#tokens.element);
    this.#viewport.element.append(this.#toolbar.element);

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
      render(this.#ground, marks.drawGround(view, this.#field));
    }
    const justProposed = proposed !== this.#state?.proposed && proposed?.command.effect !== "break";
    const wanted = [justProposed && proposed?.command.who, this.#subject, ...view.board.involved];
    this.#state = state;
    this.#subject = wanted.find((id) => this.#isInvolved(id));

    this.#toolbar.draw(state);
    this.#tokens.draw(state, ({ id }) => this.#field.places.get(id), events);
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
    const { view } = this.#state;
    /** @type {string[]} */
    const ids = view.pending ? view.board.involved : Object.keys(view.combatants);
    const zones = [...ids.map((id) => view.combatants[id].at ?? ""), ...this.#destinations.keys()];
    const corners = zones
      .flatMap((zone) => this.#field.zones.get(zone) ?? [])
      .flatMap(({ x, y, width, height }) => [
        { x, y },
        { x: x + width, y: y + height },
      ]);
    const { bounds } = this.#field;
    this.#viewport.frame(bounds, corners.length ? boxAround(corners, view.pending ? 4 : 22) : bounds);
  }

  #drawMarks() {
    const { view, proposed } = this.#state;
    const field = this.#field;
    const previewed = this.#toolbar.held ? null : (this.#moveAt(this.#cursor) ?? proposed);
    const breaking = new Set(
      previewed?.preview?.breaks.map((/** @type {string[]} */ ids) => marks.linkKey(...ids)),
    );
    const breaks = this.#breaks;
    /** @type {(look: string, zone: string) => SVGElement[]} */
    const outline = (look, zone) => {
      const box = field.zones.get(zone);
      return box ? [svg("rect", { class: look, ...grown(box, -1.5), rx: 7 })] : [];
    };
    /** @type {(look: string, at: Point | undefined, r: number) => SVGElement | undefined} */
    const ring = (look, at, r) => at && svg("circle", { class: look, cx: at.x, cy: at.y, r });
    const links = marks.linksOf(view, field);
    const { kind, id = "" } = this.#cursor ?? {};
    render(
      this.#marks,
      [...this.#destinations.keys()].flatMap((zone) => outline("shove-lit", zone)),
      view.board.openings.map((/** @type {{zone: string, side: string}} */ { zone, side }) =>
        marks.drawOpening(view, field.zones.get(zone) ?? field.bounds, side),
      ),
      view.board.involved
        .filter((/** @type {string} */ each) => this.#isInvolved(each))
        .map((/** @type {string} */ each) =>
          ring(
            classes("shove-involved", each === this.#subject && "subject"),
            field.places.get(each),
            TOKEN_RADIUS + 6,
          ),
        ),
      marks.drawIntentions(view, field),
      previewed && marks.drawPreview(view, field, previewed),
      links.map((link) =>
        marks.drawLink(view, link, { breaking: breaking.has(link.key), breakable: breaks.has(link.key) }),
      ),
      kind === "zone" && outline("shove-cursor", id),
      kind === "combatant" && ring("shove-cursor", field.places.get(id), TOKEN_RADIUS + 9),
      kind === "link" &&
        breaks.has(id) &&
        ring("shove-cursor", links.find(({ key }) => key === id)?.middle, 10),
    );
  }

  /** @param {string} id */
  #isInvolved(id) {
    const { board, combatants } = this.#state.view;
    return board.involved.includes(id) && combatants[id].health !== "down";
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
    if (spot?.kind === "combatant") this.#pickCombatant(spot.id);
    else if (spot?.kind === "zone" && this.#toolbar.placing && selected) this.#place(selected, spot.id);
    else if (move) this.#host.point(move);
    else if (spot?.kind === "zone" && selected && moves.length > 0 && !view.pending && !this.holdsTool)
      this.#host.explain({ do: "move", actor: selected, to: spot.id });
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
  #place(actor, at) {
    if (this.#state.view.combatants[actor]?.at !== at) this.#host.send({ do: "edit", actor, set: { at } });
  }

  /**
   * @param {Point} start
   * @returns {Drag | null}
   */
  #grab(start) {
    const [held] = [...this.#field.places].find(([, at]) => distance(at, start) <= TOKEN_RADIUS) ?? [];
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
    announce(this.#describe(spot));
  }

  /** @param {Spot} spot */
  #describe(spot) {
    if (spot.kind !== "combatant") return this.#moveAt(spot)?.label ?? spot.id;
    const { combatants } = this.#state.view;
    const combatant = combatants[spot.id];
    const partners = combatant.engaged.map((/** @type {string} */ id) => combatants[id].name).join(", ");
    return `${describeCombatant(combatant)}, in ${combatant.at}${partners && `, Engaged with ${partners}`}`;
  }
}
