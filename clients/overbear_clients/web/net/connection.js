/**
 * @typedef {"connecting" | "open" | "lost" | "ended"} ConnectionState
 * @typedef {{frame: string, sent: boolean, resolve: (ok: any) => void, reject: (error: Error) => void}} Waiting
 *
 * @typedef {object} Listener
 * @property {() => Promise<void>} [greet] Runs on each new socket, before anything is resent. If one of its
 *   requests is refused, the connection ends.
 * @property {(message: any) => void} [message] Gets whatever is not the answer to a request.
 * @property {(code: number) => void} [closed]
 * @property {() => void} [changed] `state` has changed.
 */
import { parseJson } from "../protocol.js";
import { LinkSpeed } from "./link-speed.js";
import { Obstacle } from "./obstacle.js";

/** @type {Record<number, ((kind: string) => string) | undefined>} */
const FINAL_CLOSES = {
  4003: () => "This link has been revoked. Ask the GM for a new one.",
  4004: (kind) => `This ${kind} has been deleted.`,
  4005: (kind) => `This ${kind}'s log is damaged. The host can find the cause in the server's log.`,
};
const TICK_MS = 2000;
const QUIET_MS = 15_000;
const PROBE_MS = 5000;
/** These may be answered with so many bytes, which on a slow link take longer than a probe. */
const BULKY = new Set(["bestiary", "catalogue", "fights", "history", "join", "report", "roster", "survivors", "view"]);
const BULKY_BYTES = 512 * 1024;
const LONGEST_PROBE_MS = 300_000;
const OPENING_MS = 10_000;
const RESEND_MS = 1000;
const LONGEST_WAIT_MS = 4000;

/** The server's answer to a request that it would not carry out. */
export class Refused extends Error {
  /** @param {{code: string, message: string, sides?: number, count?: number}} refusal */
  constructor({ code, message, sides, count }) {
    super(message);
    this.code = code;
    this.sides = sides;
    this.count = count;
  }
}

/** A request that was taken back before its answer came. */
export class Withdrawn extends Error {
  /** @param {boolean} sent It had already left, so the server may have carried it out. */
  constructor(sent) {
    super(sent ? "It will not be sent again. If it had already arrived, the log will show it." : "Cancelled.");
  }
}

/** A request's id. Plain http has no `crypto.randomUUID`. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A WebSocket that comes back by itself. A request is sent again under the same id until it is answered, which
 * is what lets the server carry it out exactly once.
 */
export class Connection {
  /** @type {ConnectionState} */
  state = "connecting";
  /** @type {Error | null} Why it has ended. */
  ending = null;
  /** @type {Listener} */
  listener = {};
  speed = new LinkSpeed();
  /** @type {Map<string, number>} When each bulky request that has no answer yet was made. */
  #bulky = new Map();
  #openedAt = 0;
  #pingedAt = 0;
  #url;
  #kind;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  /** @type {Map<string, Waiting>} Requests that belong to this socket alone. */
  #greetings = new Map();
  #failures = 0;
  #heardAt = Date.now();
  /** The one thing scheduled: the next attempt, or giving up on a silent socket. */
  #timer = 0;
  /** Whether the server may be too busy with this socket to answer a ping. */
  #patient = false;

  /**
   * @param {URL} home The address of the start page.
   * @param {string} [kind] What it will join, for the reason why it has ended.
   */
  constructor(home, kind = "fight") {
    this.#kind = kind;
    this.#url = new URL("ws", home).href.replace(/^http/, "ws");
    this.obstacle = new Obstacle(home, () => this.listener.changed?.());
    this.#open();
    // A sleeping device runs no timers, so on waking the silence is already long enough to be probed.
    setInterval(() => Date.now() - this.#heardAt > QUIET_MS && this.#probe(), TICK_MS);
    const wake = () => (this.#socket ? this.#probe() : this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @param {string} [id]
   * @returns {Promise<any>} The `ok`. Rejects with `Refused`.
   */
  request(type, fields = {}, id = randomId()) {
    return this.#ask(this.#waiting, { ...fields, type, id }, this.state === "open");
  }

  /**
   * Sends a message that has no id and gets no answer, now or never.
   * @param {object} message
   */
  tell(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Stops sending a request, which rejects with `Withdrawn`.
   * @param {string} id
   */
  withdraw(id) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    waiting?.reject(new Withdrawn(waiting.sent));
  }

  /**
   * A request for use in `greet`: sent at once, and forgotten if this socket closes.
   * @param {string} type
   * @param {object} fields
   * @param {string} [id]
   * @returns {Promise<any>}
   */
  requestInGreeting(type, fields, id = randomId()) {
    return this.#ask(this.#greetings, { ...fields, type, id }, true);
  }

  /**
   * Runs requests that build on each other, as the pieces of an upload do, and may take the server minutes.
   * @template Result
   * @param {() => Promise<Result>} requests
   */
  async onOneSocket(requests) {
    await this.request("ping");
    const socket = this.#socket;
    this.#patient = true;
    try {
      return await requests();
    } catch (error) {
      throw socket === this.#socket ? error : new Error("The connection was lost part-way. Try again.");
    } finally {
      this.#patient = false;
    }
  }

  /** Drops the socket and opens another. */
  restart() {
    this.#discard();
    if (this.state === "ended") return;
    const wait = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++);
    // Chance spreads out a crowd that lost the same server.
    this.#timer = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
    this.#become("lost");
  }

  /**
   * @param {Map<string, Waiting>} queue
   * @param {{type: string, id: string}} request
   * @param {boolean} sendNow
   */
  #ask(queue, request, sendNow) {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      if (BULKY.has(request.type)) this.#bulky.set(request.id, Date.now());
      const frame = JSON.stringify(request);
      queue.set(request.id, { frame, sent: sendNow, resolve, reject });
      if (sendNow) this.#socket?.send(frame);
    });
  }

  #open() {
    if (this.state === "ended") return;
    this.#discard();
    const socket = new WebSocket(this.#url, "overbear.v1.json");
    this.#socket = socket;
    this.#timer = setTimeout(() => this.restart(), OPENING_MS);
    socket.onopen = () => {
      socket.onerror = null;
      this.obstacle.clear();
      this.#greet();
    };
    socket.onerror = () => socket === this.#socket && this.obstacle.investigate();
    socket.onmessage = ({ data }) => this.#receive(parseJson(data), data.length);
    socket.onclose = (event) => this.#closed(event);
  }

  async #greet() {
    this.#openedAt = Date.now();
    this.#heard();
    try {
      await this.listener.greet?.();
    } catch (error) {
      const final = error instanceof Refused && error.code !== "limit";
      return final ? this.#end(error) : this.restart();
    }
    this.#failures = 0;
    for (const waiting of this.#waiting.values()) {
      waiting.sent = true;
      this.#socket?.send(waiting.frame);
    }
    this.#become("open");
  }

  /**
   * @param {any} message
   * @param {number} bytes
   */
  #receive(message, bytes) {
    this.#heard();
    if (message.type !== "ok" && message.type !== "refused") return this.listener.message?.(message);
    const queue = this.#greetings.has(message.id) ? this.#greetings : this.#waiting;
    const waiting = queue.get(message.id);
    if (!waiting) return;
    if (message.code === "unavailable") {
      const socket = this.#socket;
      const resend = () => socket === this.#socket && queue.has(message.id) && socket?.send(waiting.frame);
      setTimeout(resend, RESEND_MS);
      return this.listener.message?.({ type: "status", store: "away" });
    }
    queue.delete(message.id);
    const askedAt = this.#bulky.get(message.id);
    this.#bulky.delete(message.id);
    if (askedAt !== undefined) this.speed.note(bytes, Date.now() - Math.max(askedAt, this.#openedAt));
    if (message.type === "ok") waiting.resolve(message);
    else waiting.reject(new Refused(message));
  }

  #heard() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #probe() {
    if (this.#patient || this.#socket?.readyState !== WebSocket.OPEN) return;
    // Pings go on during a long wait. The server's own are stuck behind the answer, and it too drops the silent.
    if (this.#timer && Date.now() - this.#pingedAt < QUIET_MS) return;
    this.#pingedAt = Date.now();
    this.#socket.send(JSON.stringify({ type: "ping", id: randomId() }));
    const delivery = this.#bulky.size > 0 ? this.speed.msFor(BULKY_BYTES) : 0;
    const giveUp = () => {
      if (this.#bulky.size > 0) this.speed.doubt();
      this.restart();
    };
    this.#timer ||= setTimeout(giveUp, Math.min(LONGEST_PROBE_MS, PROBE_MS + delivery));
  }

  /** @param {CloseEvent} event */
  #closed({ code }) {
    const final = FINAL_CLOSES[code];
    if (final) return this.#end(new Error(final(this.#kind)));
    // Resending a frame that was too large would close every later socket too.
    if (code === 1009) this.#dropLargest();
    this.listener.closed?.(code);
    this.restart();
  }

  #dropLargest() {
    const [largest] = [...this.#waiting].sort(([, one], [, other]) => other.frame.length - one.frame.length);
    if (!largest) return;
    this.#waiting.delete(largest[0]);
    largest[1].reject(new Refused({ code: "limit", message: "That is too large for the server to take." }));
  }

  /** @param {Error} reason */
  #end(reason) {
    this.#discard();
    this.ending = reason;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#become("ended");
  }

  #discard() {
    clearTimeout(this.#timer);
    for (const id of this.#greetings.keys()) this.#bulky.delete(id);
    this.#greetings.clear();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {ConnectionState} state */
  #become(state) {
    this.state = state;
    this.listener.changed?.();
  }
}
