/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Chances } from "./chances.js"
 */

const RETRY_SECONDS = 5;

/** Keeps the graph of chances up to date, while someone wants it. Asking is what sets the server to work. */
export class ChancesFeed {
  /** @type {Chances | null} */
  chances = null;
  #fight;
  #changed;
  #isWanted = false;
  #isBusy = false;
  /** The head for which it has a final answer. */
  #settledFor = "";

  /**
   * @param {FightStream} fight
   * @param {() => void} changed
   */
  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => this.#ask());
  }

  /** @param {boolean} isWanted */
  follow(isWanted) {
    const { role, view } = this.#fight;
    const mayHave = role === "gm" || role === "referee" || view.status === "finished" || view.shows_chances;
    this.#isWanted = isWanted && Boolean(mayHave) && view.round > 0;
    if (this.#isWanted) this.#ask();
    else [this.chances, this.#settledFor] = [null, ""];
  }

  async #ask() {
    const { hash } = this.#fight;
    if (!this.#isWanted || this.#isBusy || this.#settledFor === hash || document.hidden) return;
    this.#isBusy = true;
    const answer = await this.#fight.request("chances").catch(() => null);
    if (answer && this.#isWanted) {
      this.chances = answer.chances;
      if (answer.chances.state !== "working") this.#settledFor = hash;
      this.#changed();
    }
    await new Promise((rested) => setTimeout(rested, 1000 * (answer?.again_in ?? RETRY_SECONDS)));
    this.#isBusy = false;
    this.#ask();
  }
}
