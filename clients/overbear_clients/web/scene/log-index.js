/**
 * @import { FightEvent, Update } from "../protocol.js"
 * @typedef {{combatant: string, round: string, kind: string}} Filter An empty string lets everything through.
 */
import { StruckTalk } from "./struck-talk.js";

/** @type {Map<string, (event: FightEvent) => boolean>} */
export const KINDS = new Map([
  ["Rolls", (event) => Boolean(event.rolls?.length)],
  ["Wounds and healing", (event) => event.amount !== undefined && event.type !== "Staggered"],
  ["Movement", (event) => Boolean(event.from ?? event.path)],
  ["Conditions", (event) => ["StateChanged", "EffectAdded", "EffectEnded", "Staggered"].includes(event.type)],
  ["Powers, saves and morale", (event) => ["PowerUsed", "SavesRolled", "MoraleChecked"].includes(event.type)],
  ["Talk", (event) => ["Said", "Commented", "Rolled", "Ruled"].includes(event.type)],
  ["The GM's hand", (event) => event.gm === true],
  ["Typed dice", (event) => event.typed === true],
]);

/** What the log must know of each update beyond the update itself. It reads each one once. */
export class LogIndex {
  /** @type {number[]} The round in which each update happened. */
  #rounds = [];
  #round = 0;
  /** @type {Map<number, number>} The commit that undid each undone one. */
  #undoneBy = new Map();
  #struck = new StruckTalk();

  /** @param {readonly Update[]} updates May grow, but not otherwise change. */
  constructor(updates) {
    this.updates = updates;
  }

  catchUp() {
    for (const update of this.updates.slice(this.#rounds.length)) {
      const { seq, events, patch } = update;
      this.#struck.note(update);
      const after = Number(patch.find(({ path }) => path === "/round")?.value ?? this.#round);
      this.#rounds.push(this.#round || after);
      this.#round = after;
      for (const { undone } of events) if (undone !== undefined) this.#undoneBy.set(undone, seq);
    }
  }

  /**
   * The latest round in which anything up to that commit happened.
   * @param {number} [seq]
   */
  lastRound(seq) {
    return this.#rounds.slice(0, seq).reduce((last, round) => Math.max(last, round), 0);
  }

  /**
   * @param {number} seq
   * @param {number} now
   */
  isUndone(seq, now) {
    return (this.#undoneBy.get(seq) ?? Infinity) <= now;
  }

  /**
   * The latest `count` updates up to `seq`, and later than `after`, that pass the filter, oldest first.
   * @param {Filter} filter
   * @param {number} seq
   * @param {number} count
   */
  latest({ combatant, round, kind }, seq, count, after = 0) {
    const ofKind = KINDS.get(kind) ?? (() => true);
    const passes = (/** @type {FightEvent} */ event) =>
      event.text &&
      ofKind(event) &&
      (!combatant || [event.who, event.target, event.by, ...(event.with ?? [])].includes(combatant));
    const found = [];
    for (let index = Math.min(seq, this.updates.length) - 1; index >= after && found.length < count; index--) {
      const update = this.updates[index];
      if (this.#struck.covers(update)) continue;
      if ((!round || this.#rounds[index] === Number(round)) && update.events.some(passes)) found.push(update);
    }
    return found.reverse();
  }
}
