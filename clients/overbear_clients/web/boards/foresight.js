/**
 * @import { Move } from "../protocol.js"
 * @import { Result, WholeOdds } from "./aims.js"
 * @import { BoardHost, BoardState } from "./board.js"
 * @typedef {Move & {results: Result[]}} Foreseen A move, with as much of its outcome as is known so far.
 */
import { DRIVEN, isUntried } from "./aims.js";

/** A pointer that rests for less than this is only passing, and nothing is asked. */
const REST_MS = 60;

/** Which move a board shows the outcome of: the one under the pointer, or else the proposed one. */
export class Foresight {
  #host;
  #changed;
  /** @type {Map<string, WholeOdds | null>} By command. Null for a move that cannot be made. */
  #known = new Map();
  /** @type {unknown[]} What the answers in `#known` rest on. */
  #basis = [];
  /** @type {Foreseen | null} */
  #shown = null;
  #timer = 0;

  /**
   * @param {BoardHost} host
   * @param {() => void} changed An answer has come.
   */
  constructor(host, changed) {
    this.#host = host;
    this.#changed = changed;
  }

  /**
   * @param {BoardState} state
   * @param {Move | undefined} pointed What a click would propose.
   */
  of({ moves, proposed, odds }, pointed) {
    const basis = [moves, proposed?.command.modifier];
    if (basis.some((part, index) => part !== this.#basis[index])) {
      [this.#basis, this.#known, this.#shown] = [basis, new Map(), null];
    }
    clearTimeout(this.#timer);
    const chosen = proposed && !proposed.refused ? foreseen(proposed, odds) : null;
    return (this.#shown = (pointed && pointed !== proposed && this.#underPointer(pointed)) || chosen);
  }

  /** @param {Move} move */
  #underPointer(move) {
    const key = JSON.stringify(move.command);
    const odds = this.#known.get(key);
    if (odds !== undefined) return odds && foreseen(move, odds);
    const hasOdds = isUntried(move) || move.command.target || move.preview?.hazard;
    if (hasOdds) this.#timer = setTimeout(() => this.#ask(move, key), REST_MS);
    // Nothing can be drawn of an untried move yet, and what was there stays so that the board does not flicker.
    return isUntried(move) ? this.#shown : foreseen(move, null);
  }

  /**
   * @param {Move} move
   * @param {string} key
   */
  async #ask(move, key) {
    const known = this.#known;
    known.set(key, await this.#host.oddsOf(move));
    this.#changed();
  }
}

/**
 * @param {Move} move
 * @param {WholeOdds | null} odds
 * @returns {Foreseen}
 */
function foreseen(move, odds) {
  const { preview = move.preview, chance = move.chance, results = [] } = odds ?? {};
  // A preview rests on no sheet, so it offers a fall back even to one whom no blow of this weapon could stun.
  const isWholeStory = odds?.chance && !odds.note;
  const staysPut = preview?.fall_back && isWholeStory && !results.some(({ kind }) => DRIVEN.includes(kind));
  return { ...move, preview: staysPut ? undefined : preview, chance, results };
}
