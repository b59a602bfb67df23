/**
 * @import { Combatant, FightEvent } from "../protocol.js"
 * @import { BoardState, Point } from "./board.js"
 * @typedef {Point & {crowded?: boolean}} Stand Where a token stands. One that shares its place is drawn smaller.
 * @typedef {{element: SVGGElement, at: Point, drawnFrom: unknown[]}} Piece
 */
import { render, svg } from "../ui/dom.js";
import { faceOf, needsInitials } from "./faces.js";
import { distance } from "./geometry.js";
import { BLOW_MS, burst, depart, floatText, lunge, shoot, travel } from "./motion.js";
import { drawToken, TOKEN_RADIUS } from "./token.js";
import { initialsOf } from "./token-labels.js";

/** On a board with distances, a blow from further off than this is a shot. */
const ARMS_LENGTH = 4 * TOKEN_RADIUS;

/** The tokens of a board: keeps each in its place, and shows what has just happened to it. */
export class TokenLayer {
  #tokens = svg("g");
  element = svg("g", {}, this.#tokens);
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {BoardState | null} */
  #state = null;
  #onPoint;
  #adorn;
  #shoots;

  /**
   * @param {object} options
   * @param {(id: string, state: BoardState) => void} [options.onPoint] Called when a token is clicked or tapped.
   * @param {(combatant: Combatant) => SVGElement[]} [options.adorn] The board's own additions to a token.
   * @param {boolean} [options.shoots] Tokens stand as far apart as their combatants do.
   */
  constructor({ onPoint, adorn, shoots = false }) {
    this.#shoots = shoots;
    this.#onPoint = onPoint;
    this.#adorn = adorn;
  }

  /**
   * @param {BoardState} state
   * @param {(combatant: Combatant) => Stand | undefined} placeOf No place, no token.
   * @param {readonly FightEvent[]} events
   * @param {(place: string) => Point} [pointOf] Where an event's places are, such as its `path`.
   */
  draw(state, placeOf, events, pointOf) {
    this.#state = state;
    const blows = events.filter(isBlow);
    for (const blow of blows) this.#showBlow(blow);
    for (const event of events) if (event.type === "PowerUsed") this.#showPower(event, pointOf);

    const gone = new Map(this.#pieces);
    for (const combatant of Object.values(state.view.combatants)) {
      const at = placeOf(combatant);
      if (!at) continue;
      gone.delete(combatant.id);
      const piece = this.#pieces.get(combatant.id) ?? this.#add(combatant.id, at);
      this.#paint(piece, combatant, state);
      if (at.x !== piece.at.x || at.y !== piece.at.y) {
        const path = events.find((event) => event.who === combatant.id && event.path)?.path ?? [];
        const between = pointOf ? path.slice(0, -1).map(pointOf) : [];
        if (events.length > 0) travel(piece.element, [piece.at, ...between, at], blows.length ? BLOW_MS : 0);
        piece.at = at;
      }
      piece.element.setAttribute("transform", `translate(${at.x} ${at.y})`);
      piece.element.classList.toggle("crowded", Boolean(at.crowded));
    }
    for (const event of events) this.#showAmount(event);
    for (const [id, piece] of gone) {
      piece.element.remove();
      this.#pieces.delete(id);
      if (events.length === 0 || !state.view.combatants[id]) continue;
      const edge = events.find(({ type, who }) => type === "Fell" && who === id)?.from;
      piece.element.removeAttribute("data-combatant");
      depart(this.element, piece.element, piece.at, edge ? pointOf?.(edge) : undefined);
    }
  }

  /**
   * @param {string} id
   * @param {Point} at
   * @returns {Piece}
   */
  #add(id, at) {
    const onclick = () => this.#state && this.#onPoint?.(id, this.#state);
    const piece = { element: svg("g", { "data-combatant": id, onclick }), at, drawnFrom: [] };
    this.#tokens.append(piece.element);
    this.#pieces.set(id, piece);
    return piece;
  }

  /**
   * @param {Piece} piece
   * @param {Combatant} combatant
   * @param {BoardState} state
   */
  #paint(piece, combatant, { view, selected, proposed }) {
    const marks = {
      selected: selected === combatant.id,
      ready: Boolean(view.choices[combatant.id]?.length),
      target: proposed?.command.target === combatant.id,
    };
    const { portrait, figure } = faceOf(combatant);
    const looks = [portrait, figure, initialsOf(combatant, view), needsInitials(combatant, view)];
    const drawnFrom = [combatant, view.sides, view.colours, ...looks, ...Object.values(marks)];
    if (drawnFrom.every((part, index) => part === piece.drawnFrom[index])) return;
    piece.drawnFrom = drawnFrom;
    render(piece.element, drawToken(combatant, view, marks, this.#adorn?.(combatant)));
  }

  /** @param {FightEvent} event */
  #showBlow({ who = "", target = "", rolls = [] }) {
    const [striker, struck] = [this.#pieces.get(who), this.#pieces.get(target)];
    if (!striker?.element.firstElementChild || !struck) return;
    if (this.#shoots && distance(striker.at, struck.at) > ARMS_LENGTH) shoot(this.element, striker.at, struck.at);
    else lunge(striker.element.firstElementChild, striker.at, struck.at);
    if (rolls[0]?.hit === false) floatText(this.element, struck.at, "miss", "plain");
  }

  /**
   * @param {FightEvent} event
   * @param {(place: string) => Point} [pointOf]
   */
  #showPower({ who = "", target = "", to, with: caught = [] }, pointOf) {
    const [from, at] = [this.#pieces.get(who)?.at, (to && pointOf?.(to)) || this.#pieces.get(target)?.at];
    if (!at) return;
    if (from && distance(from, at) > ARMS_LENGTH) shoot(this.element, from, at);
    const furthest = Math.max(0, ...caught.map((id) => distance(this.#pieces.get(id)?.at ?? at, at)));
    burst(this.element, at, furthest + 1.5 * TOKEN_RADIUS);
  }

  /** @param {FightEvent} event */
  #showAmount({ type, who = "", amount }) {
    const at = this.#pieces.get(who)?.at;
    if (!at || !amount) return;
    if (type === "Wounded") floatText(this.element, at, `−${amount}`, "harm");
    if (type === "Healed") floatText(this.element, at, `+${amount}`, "good");
  }
}

/**
 * A blow at the helpless has no roll.
 * @param {FightEvent} event
 */
function isBlow({ type, who, target, rolls }) {
  return type !== "PowerUsed" && who && target && (type === "Attacked" || rolls?.length);
}
