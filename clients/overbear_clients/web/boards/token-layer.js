/**
 * @import { Combatant, FightEvent } from "../protocol.js"
 * @import { BoardState, Point } from "./board.js"
 * @typedef {{element: SVGGElement, at: Point, drawnFrom: unknown[]}} Piece
 */
import { render, svg } from "../ui/dom.js";
import { BLOW_MS, floatText, lunge, travel } from "./motion.js";
import { drawToken } from "./token.js";
import { initialsOf } from "./token-labels.js";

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

  /**
   * @param {(id: string, state: BoardState) => void} [onPoint] Called when a token is clicked or tapped.
   * @param {(combatant: Combatant) => SVGElement[]} [adorn] The board's own additions to a token.
   */
  constructor(onPoint, adorn) {
    this.#onPoint = onPoint;
    this.#adorn = adorn;
  }

  /**
   * @param {BoardState} state
   * @param {(combatant: Combatant) => Point | null | undefined} placeOf No place, no token.
   * @param {readonly FightEvent[]} events
   * @param {(place: string) => Point} [pointOf] Lets a token follow an event's `path`, not a straight line.
   */
  draw(state, placeOf, events, pointOf) {
    this.#state = state;
    const blows = events.filter((event) => event.who && event.target && event.rolls?.length);
    for (const blow of blows) this.#showBlow(blow);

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
    }
    for (const event of events) this.#showAmount(event);
    for (const [id, piece] of gone) {
      piece.element.remove();
      this.#pieces.delete(id);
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
    const drawnFrom = [combatant, view.sides, initialsOf(combatant, view), ...Object.values(marks)];
    if (drawnFrom.every((part, index) => part === piece.drawnFrom[index])) return;
    piece.drawnFrom = drawnFrom;
    render(piece.element, drawToken(combatant, view, marks, this.#adorn?.(combatant)));
  }

  /** @param {FightEvent} event */
  #showBlow({ who = "", target = "", rolls = [] }) {
    const [striker, struck] = [this.#pieces.get(who), this.#pieces.get(target)];
    if (!striker?.element.firstElementChild || !struck) return;
    lunge(striker.element.firstElementChild, striker.at, struck.at);
    if (rolls[0]?.hit === false) floatText(this.element, struck.at, "miss", "plain");
  }

  /** @param {FightEvent} event */
  #showAmount({ type, who = "", amount }) {
    const at = this.#pieces.get(who)?.at;
    if (!at || !amount) return;
    if (type === "Wounded") floatText(this.element, at, `−${amount}`, "harm");
    if (type === "Healed") floatText(this.element, at, `+${amount}`, "good");
  }
}
