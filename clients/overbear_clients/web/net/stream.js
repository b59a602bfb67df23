/**
 * @import { Command, Pointed, Presence, Receipt, Role, Update } from "../protocol.js"
 * @import { CampaignStream } from "./campaign.js"
 * @import { Connection } from "./connection.js"
 * @import { Keyring } from "./keyring.js"
 * @typedef {(progress: any) => unknown} OnProgress Gets each `progress` message.
 */

/**
 * @template View
 * @typedef {object} Aggregate What one kind of stream adds to the rest.
 * @property {string} kind The field of `join` that holds the stream's id.
 * @property {object} [joining] Any further fields of `join`.
 * @property {boolean} [skipsHistory] Its `updates` stay empty.
 * @property {(update: Update) => Update} forHistory A live update, as `history` would later give it.
 * @property {(before: View, after: View) => boolean} changesHistory Whether the updates that were seen under
 *   one view are told differently under the other.
 */
import { Watchdog } from "../evidence/watchdog.js";
import { Witness } from "../evidence/witness.js";
import { applyPatch } from "../patch.js";
import { randomId, Refused } from "./connection.js";
import { pageLength, UpdateHistory } from "./history.js";

const HISTORY_CHANGED = 4000;
const SLOW_DOWN_MS = 500;
/** The seats and links of a campaign's fight are the campaign's. */
const ABOUT_SEATS = new Set(["ask_seat", "expel", "link_sides", "put_on_side", "reissue", "return_seat", "unseat"]);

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
  /** @type {string | null} The hash of the commit at which this page came in, if the seat is new to the browser. */
  firstArrival = null;
  /** @type {((pointed: Pointed) => void) | null} Told of each ping and measured line, which change nothing. */
  onPointed = null;
  /** @type {CampaignStream | null} A fight's campaign, once the page has joined that too. */
  campaign = null;

  #aggregate;
  #keyring;
  #history = new UpdateHistory();
  #fetching = false;
  /** Whether the history that is known may be another than the one that was just joined. */
  #isSeamUnchecked = false;
  #witness;
  /** Whether the server has yet to hear the witness's pledge on this socket. */
  #owesPledge = false;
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
    this.kind = aggregate.kind;
    this.connection = connection;
    this.id = keyring.id;
    this.token = token;
    this.watchdog = new Watchdog(this.id, () => this.#notify());
    this.#witness = new Witness(
      (message) => connection.tell(message),
      (answer) => this.watchdog.remember(answer),
    );
  }

  /** Whose token it has: a seat, or the role of someone who has none. */
  get holder() {
    return this.seat ?? this.role;
  }

  /** The history so far, which is whole once its length reaches `seq`. */
  get updates() {
    return this.#history.updates;
  }

  /** @param {string} [name] A new player's. */
  async join(name) {
    const { connection } = this;
    const id = name === undefined ? randomId() : this.#keyring.joinId();
    this.#joined(await connection.request("join", { ...this.#joining(), name, pledge: this.#witness.pledge }, id));
    connection.listener = {
      greet: async () => {
        this.#owesPledge = false;
        const ok = await connection.requestInGreeting("join", this.#joining());
        this.#owesPledge = this.seat !== null;
        this.#joined(ok);
      },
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
   * From now on its watchers hear of the campaign's changes too.
   * @param {CampaignStream} campaign
   */
  belongTo(campaign) {
    this.campaign = campaign;
    campaign.watch(() => this.#notify());
    this.#notify();
  }

  /**
   * Any request of the protocol. Rejects with `Refused`.
   * @param {string} type
   * @param {object} [fields]
   * @param {OnProgress} [onProgress]
   * @param {AbortSignal} [signal] Has the server stop work on it, whereupon it rejects with `Withdrawn`.
   * @returns {Promise<any>}
   */
  request(type, fields = {}, onProgress = undefined, signal = undefined) {
    const id = randomId();
    signal?.addEventListener("abort", () => {
      this.connection.withdraw(id);
      this.connection.tell({ type: "cancel", id: randomId(), request: id });
    });
    if (onProgress) this.#progress.set(id, onProgress);
    return this.connection.request(type, fields, id).finally(() => this.#progress.delete(id));
  }

  /**
   * Rejects with `Refused`.
   * @param {Command} command
   * @param {{rolls?: number[], seen?: number, turn?: [number, string | null]}} [extras]
   * @param {AbortSignal} [signal] Takes it back while it waits, whereupon it rejects with `Withdrawn`.
   * @returns {Promise<any>}
   */
  async command(command, extras = {}, signal = undefined) {
    if (this.campaign && ABOUT_SEATS.has(command.do)) return this.campaign.command(command, {}, signal);
    const id = randomId();
    signal?.addEventListener("abort", () => this.connection.withdraw(id));
    const ok = await this.connection.request("command", { command, ...extras }, id);
    if (ok.token) {
      this.token = ok.token;
      this.#keyring.keep(this.holder, ok.token);
      this.#notify();
    }
    if (this.storeAway) this.#receive({ type: "status", store: "back" });
    return ok;
  }

  #joining() {
    const [{ device }, receipt] = [this.#keyring, this.watchdog.beforeJoin()];
    return { ...this.#aggregate.joining, [this.#aggregate.kind]: this.id, token: this.token, device, receipt };
  }

  /** @param {Receipt & {role: Role, seat: string | null, token: string, view: View, reset: boolean, presence?: Presence}} ok */
  #joined({ role, seat, token, seq, hash, view, reset, presence }) {
    const isOtherHistory = reset || (seq <= this.updates.length && !this.#history.endsWith({ seq, hash }));
    if (isOtherHistory || (this.seq > 0 && this.#aggregate.changesHistory(this.view, view))) this.#history.forget();
    Object.assign(this, { role, seat, token, seq, hash, view, storeAway: false });
    this.presence = presence ?? { online: [] };
    this.#history.dropAhead();
    this.#isSeamUnchecked = true;
    this.#keyring.keep(this.holder, token);
    if (this.#keyring.isNewHere) this.firstArrival ??= hash;
    this.#witness.forgetEarlyAsk();
    this.watchdog.joined({ seq, hash }, reset);
    if (this.#aggregate.skipsHistory) this.#checkReceipts();
    else this.#fetchHistory();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "witness") return this.#witness.reply(message, this.seq);
    if (message.type === "update") return this.#advance(message);
    if (message.type === "pointed") return this.onPointed?.(message);
    if (message.type === "progress") return this.#progress.get(message.request)?.(message);
    if (message.type === "presence") this.presence = message;
    if (message.type === "status") this.storeAway = message.store === "away";
    this.#notify();
  }

  /** @param {Update} update */
  #advance(update) {
    if (update.seq <= this.seq) return;
    if (update.seq > this.seq + 1) return this.connection.restart();
    this.#witness.replyIfAskedEarly(update.seq);
    this.view = applyPatch(this.view, update.patch);
    this.seq = update.seq;
    this.hash = update.hash;
    if (!this.#aggregate.skipsHistory) this.#history.addLive(this.#aggregate.forHistory(update));
    this.watchdog.follow(update);
    this.#notify(update);
  }

  async #fetchHistory() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.updates.length < this.seq && this.connection.state !== "ended") {
      const [known, limit] = [this.updates.length, pageLength(this.connection.speed)];
      // The first page begins with the last update that is known, to show whether it goes on from there.
      const after = this.#isSeamUnchecked ? Math.max(0, known - 1) : known;
      // A refusal here is the rate limit, which passes, or the end of the connection, which ends the loop.
      const page = await this.request("history", { after, limit }).catch(() => null);
      if (page) this.#isSeamUnchecked = false;
      this.#history.addPage(page?.updates ?? []);
      if (this.updates.length === known) await new Promise((resume) => setTimeout(resume, SLOW_DOWN_MS));
      else if (this.updates.length < this.seq) this.#notify();
    }
    this.#fetching = false;
    if (this.updates.length >= this.seq) this.#caughtUp();
    this.#notify();
  }

  /** With no history to hold them against, it asks for the one commit that each receipt names. */
  async #checkReceipts() {
    for (const receipt of this.watchdog.takeUnchecked()) {
      if (receipt.hash === this.hash) continue;
      const page = await this.#historyAt(receipt.seq);
      if (page && page.updates[0]?.hash !== receipt.hash) this.watchdog.contradict(receipt);
    }
  }

  /**
   * @param {number} seq
   * @returns {Promise<{updates: Update[]} | null>} Null if the connection has ended.
   */
  async #historyAt(seq) {
    if (seq > this.seq) return { updates: [] };
    try {
      return await this.request("history", { after: seq - 1, limit: 1 });
    } catch (error) {
      if (!(error instanceof Refused) || this.connection.ending) return null;
      await new Promise((resume) => setTimeout(resume, SLOW_DOWN_MS));
      return this.#historyAt(seq);
    }
  }

  #caughtUp() {
    // Only now, or a roll would wait for this page's answer behind the pages of its history.
    if (this.#owesPledge) this.#witness.offer();
    this.#owesPledge = false;
    this.watchdog.check(this.updates);
  }

  /** @param {Update | null} [update] */
  #notify(update = null) {
    for (const watcher of this.#watchers) watcher(update);
  }
}
