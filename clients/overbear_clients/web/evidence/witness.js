/**
 * This page's part in the dice. docs/audit.md specifies it.
 *
 * @import { Answer } from "./fate.js"
 * @typedef {{seq: number, digest: string, pledges: string[]}} Ask
 */
import { sha256 } from "../audit/sha256.js";
import { randomId } from "../net/connection.js";

export class Witness {
  #secret = randomId();
  /** @type {Answer[]} */
  #latest = [];
  /** @type {Ask | null} */
  #early = null;
  #send;
  #remember;

  /**
   * @param {(message: object) => void} send
   * @param {(answer: Answer) => void} remember
   */
  constructor(send, remember) {
    this.#send = send;
    this.#remember = remember;
  }

  get pledge() {
    return sha256(this.#secret);
  }

  offer() {
    this.#send({ type: "witness", pledge: this.pledge });
  }

  /**
   * It answers only for the very next commit, so that it can always tell what became of the answer.
   * @param {Ask} ask
   * @param {number} seq The latest commit that the page has.
   */
  reply(ask, seq) {
    this.#early = ask.seq > seq + 1 ? ask : null;
    if (this.#early) return;
    // Another server may be finishing the same command. The same answer gives it nothing new.
    const repeated = this.#latest.find(({ digest }) => digest === ask.digest);
    const isAsked = ask.pledges.includes(this.pledge);
    const isNew = isAsked && !repeated && ask.seq === seq + 1;
    const given = isNew ? { seq: ask.seq, digest: ask.digest, answer: this.#secret, time: Date.now() } : repeated;
    if (isAsked) this.#secret = randomId();
    this.#send({ type: "witness", pledge: this.pledge, digest: given?.digest, answer: given?.answer });
    if (!isNew || !given) return;
    this.#latest = [...this.#latest.slice(-1), given];
    this.#remember(given);
  }

  /**
   * Another server's ask can overtake the update before it.
   * @param {number} seq The latest commit that the page has.
   */
  replyIfAskedEarly(seq) {
    if (this.#early) this.reply(this.#early, seq);
  }

  /** An ask belongs to the socket that it came on. */
  forgetEarlyAsk() {
    this.#early = null;
  }
}
