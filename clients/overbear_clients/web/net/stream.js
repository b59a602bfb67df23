/**
 * @import { Command, Presence, Receipt, Role, Update } from "../protocol.js"
 * @import { Connection } from "./connection.js"
 * @import { Keyring } from "./keyring.js"
 * @typedef {(done: number, total: number) => void} OnProgress
 */

/**
 * @template View
 * @typedef {object} Aggregate What one kind of stream adds to the rest.
 * @property {string} kind The field of `join` that holds the stream's id.
 * @property {(update: Update) => Update} forHistory A live update, as `history` would later give it.
 * @property {(before: View, after: View) => boolean} changesHistory Whether the updates that were seen under
 *   one view are told differently under the other.
 */
import { applyPatch } from "../patch.js";
import { randomId } from "./connection.js";
import { pageLength, UpdateHistory } from "./history.js";

const HISTORY_CHANGED = 4000;
const SLOW_DOWN_MS = 500;

/**
 * One seat's copy of a stream of commits, kept current across lost connections.
 * @template View
 */
export class Stream {
  /** @type {Role} */
  role = "spectator";
  /** @type {string | null} */
  seat = null;
  view = /** @type {View} */ ({});
  seq = 0;
  hash = "";
  /** @type {Presence} */
  presence = { online: [] };
  storeAway = false;
  /** @type {Receipt | null} A commit that this browser saw, and that the stored history no longer holds. */
  brokenReceipt = null;

  #aggregate;
  #keyring;
  #history = new UpdateHistory();
  #fetching = false;
  /** @type {Receipt | null} The receipt sent with the last join, until the history has confirmed it. */
  #unchecked = null;
  /** @type {Set<(update: Update | null) => void>} */
  #watchers = new Set();
  /** @type {Map<string, OnProgress>} By the id of the request. */
  #progress = new Map();

  /**
   * @param {Aggregate<View>} aggregate
   * @param {Connection} connection
   * @param {Keyring} keyring
   * @param {string} token
   */
  constructor(aggregate, connection, keyring, token) {
    this.#aggregate = aggregate;
    this.#keyring = keyring;
    this.connection = connection;
    this.id = keyring.id;
    this.token = token;
  }

  /** The history so far, which is whole once its length reaches `seq`. */
  get updates() {
    return this.#history.updates;
  }

  /** @param {string} [name] A new player's. */
  async join(name) {
    const [{ connection }, { device }] = [this, this.#keyring];
    const id = name === undefined ? randomId() : this.#keyring.joinId();
    this.#joined(await connection.request("join", { ...this.#joining(), name, device }, id));
    connection.listener = {
      greet: async () => this.#joined(await connection.requestInGreeting("join", this.#joining())),
      message: (message) => this.#receive(message),
      closed: (code) => code === HISTORY_CHANGED && this.#history.forget(),
      changed: () => this.#notify(),
    };
  }

  /**
   * Calls `watcher` after every change: with the update if it is a new commit, and otherwise with null.
   * @param {(update: Update | null) => void} watcher
   * @returns {() => void} Stops it.
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /**
   * Any request of the protocol. Rejects with `Refused`.
   * @param {string} type
   * @param {object} [fields]
   * @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  request(type, fields = {}, onProgress = undefined) {
    const id = randomId();
    if (onProgress) this.#progress.set(id, onProgress);
    return this.connection.request(type, fields, id).finally(() => this.#progress.delete(id));
  }

  /**
   * Rejects with `Refused`.
   * @param {Command} command
   * @param {{rolls?: number[], seen?: number, turn?: [number, string | null]}} [extras]
   * @param {AbortSignal} [signal] Takes it back while it waits, whereupon it rejects with `Withdrawn`.
   */
  async command(command, extras = {}, signal = undefined) {
    const id = randomId();
    signal?.addEventListener("abort", () => this.connection.withdraw(id));
    const ok = await this.connection.request("command", { command, ...extras }, id);
    if (ok.token) {
      this.token = ok.token;
      this.#keyring.keep(this.seat, ok.token);
    }
    if (this.storeAway) this.#receive({ type: "status", store: "back" });
    return ok;
  }

  dismissBrokenReceipt() {
    this.brokenReceipt = null;
    this.#notify();
  }

  #joining() {
    this.#unchecked = this.seq > 0 ? { seq: this.seq, hash: this.hash } : this.#keyring.receipt;
    return { [this.#aggregate.kind]: this.id, token: this.token, receipt: this.#unchecked ?? undefined };
  }

  /** @param {Receipt & {role: Role, seat: string | null, token: string, view: View, reset: boolean, presence?: Presence}} ok */
  #joined({ role, seat, token, seq, hash, view, reset, presence }) {
    if (reset) this.brokenReceipt = this.#unchecked;
    if (reset || (this.seq > 0 && this.#aggregate.changesHistory(this.view, view))) this.#history.forget();
    Object.assign(this, { role, seat, token, seq, hash, view, storeAway: false });
    this.presence = presence ?? { online: [] };
    this.#history.dropAhead();
    this.#keyring.keep(seat, token);
    this.#keyring.receipt = { seq, hash };
    this.#fetchHistory();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "update") return this.#advance(message);
    if (message.type === "progress")
      return this.#progress.get(message.request)?.(message.done, message.total);
    if (message.type === "presence") this.presence = message;
    if (message.type === "status") this.storeAway = message.store === "away";
    this.#notify();
  }

  /** @param {Update} update */
  #advance(update) {
    if (update.seq <= this.seq) return;
    if (update.seq > this.seq + 1) return this.connection.restart();
    this.view = applyPatch(this.view, update.patch);
    this.seq = update.seq;
    this.hash = update.hash;
    this.#keyring.receipt = update;
    this.#history.addLive(this.#aggregate.forHistory(update));
    this.#checkReceipt();
    this.#notify(update);
  }

  async #fetchHistory() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.updates.length < this.seq && this.connection.state !== "ended") {
      const [known, limit] = [this.updates.length, pageLength(this.connection.speed)];
      // A refusal here is the rate limit, which passes, or the end of the connection, which ends the loop.
      const page = await this.request("history", { after: known, limit }).catch(() => null);
      this.#history.addPage(page?.updates ?? []);
      this.#checkReceipt();
      if (this.updates.length === known) await new Promise((resume) => setTimeout(resume, SLOW_DOWN_MS));
      else if (this.updates.length < this.seq) this.#notify();
    }
    this.#fetching = false;
    this.#notify();
  }

  /** The server's `reset` is only its word; the history that it sends must bear the receipt out too. */
  #checkReceipt() {
    const receipt = this.#unchecked;
    if (!receipt || this.updates.length < Math.min(receipt.seq, this.seq)) return;
    if (!this.#history.holds(receipt)) this.brokenReceipt = receipt;
    this.#unchecked = null;
  }

  /** @param {Update | null} [update] */
  #notify(update = null) {
    for (const watcher of this.#watchers) watcher(update);
  }
}
