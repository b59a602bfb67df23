/**
 * @import { Receipt, Update } from "../protocol.js"
 * @import { LinkSpeed } from "./link-speed.js"
 */

/** Live updates and answers queue behind a page, so it is cut to take about this long. */
const PAGE_MS = 2000;
const BYTES_AN_UPDATE = 650;
const SHORTEST_PAGE = 8;
const LONGEST_PAGE = 500;

/**
 * How many updates to ask for at once.
 * @param {LinkSpeed} speed
 */
export function pageLength(speed) {
  return Math.min(LONGEST_PAGE, Math.max(SHORTEST_PAGE, Math.round(PAGE_MS / speed.msFor(BYTES_AN_UPDATE))));
}

/** A stream's updates, put in order from the pages that are fetched and the live ones that overtake them. */
export class UpdateHistory {
  /**
   * With no gap: `updates[n]` has seq n + 1, and their patches fold from the empty object. It only grows; if
   * the history changes, it is replaced by another array.
   * @type {Update[]}
   */
  updates = [];
  /** @type {Update[]} Live updates that wait for the pages before them. */
  #ahead = [];

  /** @param {Update[]} page One that contradicts what is known shows that the history has changed. */
  addPage(page) {
    const known = page.length > 0 && this.updates[page[0].seq - 1];
    if (known && known.hash !== page[0].hash) this.updates = [];
    for (const update of [...page, ...this.#ahead]) {
      if (update.seq === this.updates.length + 1) this.updates.push(update);
    }
    this.#ahead = this.#ahead.filter(({ seq }) => seq > this.updates.length);
  }

  /** @param {Update} update */
  addLive(update) {
    this.#ahead.push(update);
    this.addPage([]);
  }

  /** Whatever was not yet in place is fetched again after a new join. */
  dropAhead() {
    this.#ahead = [];
  }

  forget() {
    this.updates = [];
    this.#ahead = [];
  }

  /** @param {Receipt} receipt */
  endsWith({ seq, hash }) {
    return this.updates.length === seq && this.updates[seq - 1]?.hash === hash;
  }
}
