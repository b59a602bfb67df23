/** @import { Update } from "../protocol.js" */

/** The coming and the talk of the guests whom the GM has expelled. The history keeps it, and no page shows it. */
export class StruckTalk {
  /** @type {Map<string, {seated: number, expelled: number}[]>} Each stay, by the guest's name. */
  #stays = new Map();
  /** @type {Set<number>} */
  #seatings = new Set();

  /** @param {Update} update */
  note({ seq, events }) {
    for (const { name, seated } of events[0]?.struck ?? []) {
      this.#stays.set(name, [...(this.#stays.get(name) ?? []), { seated, expelled: seq }]);
      this.#seatings.add(seated);
    }
  }

  /** @param {Update} update */
  covers({ seq, events }) {
    const stays = this.#stays.get(events[0]?.speaker ?? "") ?? [];
    return this.#seatings.has(seq) || stays.some(({ seated, expelled }) => seated < seq && seq < expelled);
  }
}
