/** @import { Update, View } from "../protocol.js" */
import { applyPatch } from "../patch.js";

const CHECKPOINT_EVERY = 32;

/** Every moment of a fight, from its updates. Seeking costs the same at any length, and needs no server. */
export class Timeline {
  /** The latest `seq` that it has read. */
  length = 0;
  /** @type {{seq: number, round: number}[]} Where each round began. One that was undone is left out. */
  rounds = [];
  /** @type {number[]} The commits that are worth a mark. */
  keyMoments = [];
  /** @type {Set<number>} */
  undone = new Set();

  /** @type {View[]} The view after every so many commits, from none. */
  #checkpoints = [/** @type {View} */ ({})];
  #latest = this.#checkpoints[0];

  /** @param {readonly Update[]} updates May grow, but not otherwise change. */
  constructor(updates) {
    this.updates = updates;
  }

  /** Where the fighting begins, once that has been read. */
  get start() {
    return this.rounds.at(0)?.seq;
  }

  catchUp() {
    for (const { seq, events, patch } of this.updates.slice(this.length)) {
      this.#latest = applyPatch(this.#latest, patch);
      this.length = seq;
      if (seq % CHECKPOINT_EVERY === 0) this.#checkpoints.push(this.#latest);

      const { round } = this.#latest;
      while ((this.rounds.at(-1)?.round ?? 0) > round) this.rounds.pop();
      if (round > (this.rounds.at(-1)?.round ?? 0)) this.rounds.push({ seq, round });
      if (events.some(({ key }) => key)) this.keyMoments.push(seq);
      for (const { undone } of events) if (undone !== undefined) this.undone.add(undone);
    }
  }

  /**
   * @param {number} seq
   * @returns {View}
   */
  viewAt(seq) {
    const index = Math.floor(seq / CHECKPOINT_EVERY);
    const since = this.updates.slice(index * CHECKPOINT_EVERY, seq);
    return since.reduce((view, { patch }) => applyPatch(view, patch), this.#checkpoints[index]);
  }

  /**
   * The nearest commit in one direction that this viewer saw anything of, or else the end.
   * @param {number} from
   * @param {1 | -1} direction
   */
  step(from, direction) {
    for (let seq = from + direction; seq > 1 && seq < this.length; seq += direction) {
      const { events, patch } = this.updates[seq - 1];
      if (events.length > 0 || patch.length > 0) return seq;
    }
    return direction > 0 ? this.length : 1;
  }

  /**
   * The nearest key moment or start of a round in one direction, or else the end.
   * @param {number} from
   * @param {1 | -1} direction
   */
  leap(from, direction) {
    const marks = [...this.keyMoments, ...this.rounds.map(({ seq }) => seq)];
    return direction > 0
      ? marks.reduce((best, seq) => (seq > from && seq < best ? seq : best), this.length)
      : marks.reduce((best, seq) => (seq < from && seq > best ? seq : best), 1);
  }
}
