/**
 * Holds what a server says of a stream against what this browser saw and answered, and keeps the record of both.
 *
 * @import { Receipt, Update } from "../protocol.js"
 * @import { Answer } from "./fate.js"
 * @import { DatedReceipt, Dispute } from "./receipts.js"
 */
import { fateOf } from "./fate.js";
import { keepAnswer, keptAnswers } from "./kept.js";
import { Receipts } from "./receipts.js";

export class Watchdog {
  /** @type {DatedReceipt | null} The latest commit that this page has seen. Another tab may be further on. */
  #own = null;
  /** @type {DatedReceipt[]} Those from before the join that is under way. */
  #beforeJoin = [];
  /** @type {DatedReceipt[]} The same once it is answered, until its history has been read. */
  #unchecked = [];
  /** @type {Answer[]} */
  #unjudged = [];
  /** An earlier page may have closed between an answer and its roll. */
  #earlierAnswers;
  /** Every dispute that this page knows of, dismissed or not. */
  #raised;
  #receipts;
  #changed;

  /**
   * @param {string} fight
   * @param {() => void} changed `disputes` has changed.
   */
  constructor(fight, changed) {
    this.#receipts = new Receipts(fight);
    this.#earlierAnswers = keptAnswers(fight);
    this.#changed = changed;
    this.#raised = this.#receipts.disputes;
    /** Those that the table shows. They are back after a reload, even if dismissed. */
    this.disputes = [...this.#raised];
  }

  /**
   * The receipt to join with. Everything seen up to now must be in the history that the join leads to.
   * @returns {Receipt | undefined}
   */
  beforeJoin() {
    const receipt = (this.#own ??= this.#receipts.latest);
    this.#beforeJoin = [...this.#receipts.all(), receipt ?? []].flat();
    return receipt ? { seq: receipt.seq, hash: receipt.hash } : undefined;
  }

  /**
   * @param {Receipt} head
   * @param {boolean} reset The server admits that the receipt is not in its history.
   */
  joined({ seq, hash }, reset) {
    if (reset && this.#own) this.contradict(this.#own);
    this.#unchecked = this.#beforeJoin;
    this.#own = { seq, hash, time: Date.now() };
    this.#receipts.arrive(this.#own);
  }

  /** @param {Update} update A live one. */
  follow(update) {
    this.#own = { seq: update.seq, hash: update.hash, time: Date.now() };
    this.#receipts.advance(this.#own);
    this.#judge((seq) => (seq === update.seq ? update : undefined));
  }

  /** @param {Answer} answer */
  remember(answer) {
    this.#unjudged.push(answer);
    keepAnswer(this.#receipts.fight, answer);
  }

  /**
   * `reset` is only the server's word, so its history must bear everything out too.
   * @param {readonly Update[]} history The whole of it.
   */
  async check(history) {
    for (const receipt of this.takeUnchecked()) {
      if (history[receipt.seq - 1]?.hash !== receipt.hash) this.contradict(receipt);
    }
    const earlier = (await this.#earlierAnswers).splice(0);
    this.#unjudged = [...earlier, ...this.#unjudged];
    this.#judge((seq) => history[seq - 1]);
  }

  /** The receipts from before the latest join, which its history has yet to bear out. */
  takeUnchecked() {
    return this.#unchecked.splice(0);
  }

  /** @param {DatedReceipt} receipt Of a commit that the server's history does not hold. */
  contradict({ seq, hash, time }) {
    const isKnown = (/** @type {Dispute} */ each) => each.kind === "rewritten" && each.receipt.hash === hash;
    const dated = this.#receipts.all().find((each) => each.hash === hash) ?? { seq, hash, time };
    if (!this.#raised.some(isKnown)) this.#raise({ kind: "rewritten", receipt: dated });
  }

  dismiss() {
    this.disputes = [];
    this.#changed();
  }

  /** @param {(seq: number) => Update | undefined} updateAt */
  #judge(updateAt) {
    // In a history that has changed, the commit of an answer's number says nothing of that answer.
    const lostUntil = Math.max(0, ...this.#raised.map((each) => (each.kind === "rewritten" ? each.receipt.seq : 0)));
    this.#unjudged = this.#unjudged.filter((answer) => {
      const update = updateAt(answer.seq);
      if (!update) return true;
      const kind = fateOf(answer, update.witnessed);
      const isKnown = this.#raised.some((each) => each.kind !== "rewritten" && each.answer.digest === answer.digest);
      if ((kind === "replaced" || kind === "dropped") && answer.seq > lostUntil && !isKnown) {
        this.#raise({ kind, answer });
      }
      return false;
    });
  }

  /** @param {Dispute} dispute */
  #raise(dispute) {
    this.#receipts.dispute(dispute);
    this.#raised.push(dispute);
    this.disputes.push(dispute);
    this.#changed();
  }
}
