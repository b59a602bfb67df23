/**
 * @import { Command, Presence, Receipt, Role, Update, View } from "../protocol.js"
 * @import { Connection } from "./connection.js"
 * @import { Keyring } from "./keyring.js"
 */
import { applyPatch } from "../patch.js";
import { randomId } from "./connection.js";
import { noteVisit } from "./visits.js";

const HISTORY_CHANGED = 4000;
const SLOW_DOWN_MS = 500;

/** One seat's copy of a live fight, kept current across lost connections. */
export class Session {
  /** @type {Role} */
  role = "spectator";
  /** @type {string | null} */
  seat = null;
  view = /** @type {View} */ ({});
  seq = 0;
  hash = "";
  /**
   * The history with no gap: `updates[n]` has seq n + 1, and their patches fold from the empty object into views
   * with no `choices`. It is whole once its length reaches `seq`. It only grows; if history changes, it is
   * replaced by another array.
   * @type {Update[]}
   */
  updates = [];
  /** @type {Presence} */
  presence = { online: [] };
  storeAway = false;
  /** @type {Receipt | null} A commit that this browser saw, and that the stored history no longer holds. */
  brokenReceipt = null;

  /** @type {Set<(update: Update | null) => void>} */
  #watchers = new Set();
  /** @type {Set<(progress: {request: string, done: number, total: number}) => void>} */
  #progress = new Set();
  /** @type {Update[]} Live updates that wait for the history before them. */
  #ahead = [];
  /** @type {Receipt | null} The receipt sent with the last join, until the history has confirmed it. */
  #unchecked = null;
  #fetching = false;
  #keyring;

  /**
   * @param {Connection} connection
   * @param {Keyring} keyring
   * @param {string} token
   */
  constructor(connection, keyring, token) {
    this.connection = connection;
    this.fight = keyring.fight;
    this.token = token;
    this.#keyring = keyring;
  }

  /** @param {string} [name] A new player's. */
  async join(name) {
    const id = name === undefined ? randomId() : this.#keyring.joinId();
    this.#joined(await this.connection.request("join", { ...this.#joining(), name }, id));
    noteVisit({ fight: this.fight, seat: this.seat ?? "spectator", name: this.view.name });
    this.connection.listener = {
      greet: async () => this.#joined(await this.connection.now("join", this.#joining())),
      message: (message) => this.#receive(message),
      closed: (code) => code === HISTORY_CHANGED && this.#forgetHistory(),
      changed: () => this.#tell(),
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
   * @param {(done: number, total: number) => void} [onProgress]
   * @returns {Promise<any>}
   */
  request(type, fields = {}, onProgress = undefined) {
    const id = randomId();
    /** @type {(progress: {request: string, done: number, total: number}) => void} */
    const hear = ({ request, done, total }) => request === id && onProgress?.(done, total);
    this.#progress.add(hear);
    return this.connection.request(type, fields, id).finally(() => this.#progress.delete(hear));
  }

  /**
   * @param {Command} command
   * @param {{rolls?: number[], seen?: number}} [extras]
   */
  async command(command, extras = {}) {
    const ok = await this.request("command", { command, ...extras });
    if (ok.token) {
      this.token = ok.token;
      this.#keyring.keep(this.seat, ok.token);
    }
    if (this.storeAway) this.#receive({ type: "status", store: "back" });
    return ok;
  }

  #joining() {
    this.#unchecked = this.seq > 0 ? { seq: this.seq, hash: this.hash } : this.#keyring.receipt;
    return { fight: this.fight, token: this.token, receipt: this.#unchecked ?? undefined };
  }

  /** @param {Receipt & {role: Role, seat: string | null, token: string, view: View, reset: boolean, presence?: Presence}} ok */
  #joined({ role, seat, token, seq, hash, view, reset, presence }) {
    if (reset) this.brokenReceipt = this.#unchecked;
    if (reset || view.settings.published !== this.view.settings?.published) this.#forgetHistory();
    Object.assign(this, { role, seat, token, seq, hash, view, storeAway: false });
    this.presence = presence ?? { online: [] };
    this.#ahead = [];
    this.#keyring.keep(seat, token);
    this.#keyring.receipt = { seq, hash };
    this.#fetchHistory();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "update") return this.#advance(message);
    if (message.type === "progress") return this.#progress.forEach((hear) => hear(message));
    if (message.type === "presence") this.presence = message;
    if (message.type === "status") this.storeAway = message.store === "away";
    this.#tell();
  }

  /** @param {Update} update */
  #advance(update) {
    if (update.seq <= this.seq) return;
    if (update.seq > this.seq + 1) return this.connection.restart();
    this.view = applyPatch(this.view, update.patch);
    this.seq = update.seq;
    this.hash = update.hash;
    this.#keyring.receipt = update;
    this.#ahead.push({ ...update, patch: update.patch.filter(({ path }) => !/^\/choices(\/|$)/.test(path)) });
    this.#record([]);
    this.#tell(update);
  }

  /** @param {Update[]} page */
  #record(page) {
    for (const update of [...page, ...this.#ahead]) {
      if (update.seq === this.updates.length + 1) this.updates.push(update);
    }
    this.#ahead = this.#ahead.filter(({ seq }) => seq > this.updates.length);
    // The server's `reset` is only its word; the history that it sends must bear the receipt out too.
    const receipt = this.#unchecked;
    if (receipt && this.updates.length >= Math.min(receipt.seq, this.seq)) {
      if (this.updates[receipt.seq - 1]?.hash !== receipt.hash) this.brokenReceipt = receipt;
      this.#unchecked = null;
    }
  }

  #forgetHistory() {
    this.updates = [];
    this.#ahead = [];
  }

  async #fetchHistory() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.updates.length < this.seq && this.connection.state !== "ended") {
      const known = this.updates.length;
      // A refusal here is the rate limit, which passes, or the end of the connection, which ends the loop.
      const page = await this.request("history", { after: known }).catch(() => null);
      this.#record(page?.updates ?? []);
      if (this.updates.length === known) await new Promise((resume) => setTimeout(resume, SLOW_DOWN_MS));
    }
    this.#fetching = false;
    this.#tell();
  }

  /** @param {Update | null} [update] */
  #tell(update = null) {
    for (const watcher of this.#watchers) watcher(update);
  }
}
