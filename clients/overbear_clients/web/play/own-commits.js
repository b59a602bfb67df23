import { readStored, writeStored } from "../net/storage.js";

/** Several times as many as a player can ask to take back, since an undo brings older ones within reach. */
const KEPT = 50;

/**
 * The commits that a seat has made from this browser. An update does not say who sent it, and its events may be
 * about a player's combatant though the move was the GM's.
 */
export class OwnCommits {
  #fight;
  /** @type {number[]} For a browser that refuses storage. */
  #unstored = [];

  /** @param {{id: string, seat: string | null}} fight */
  constructor(fight) {
    this.#fight = fight;
  }

  get seqs() {
    return [...(readStored(this.#key)?.split(",").map(Number) ?? []), ...this.#unstored].slice(-KEPT);
  }

  /** @param {number} seq */
  add(seq) {
    const stored = writeStored(this.#key, [...this.seqs, seq].join(","));
    this.#unstored = stored ? [] : [...this.#unstored, seq].slice(-KEPT);
  }

  get #key() {
    return `${this.#fight.id}/moves/${this.#fight.seat}`;
  }
}
