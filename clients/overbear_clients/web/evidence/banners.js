/**
 * What the table says when its server has contradicted this browser, or another device has taken the seat.
 *
 * @import { Stream } from "../net/stream.js"
 * @import { Update } from "../protocol.js"
 */
import { readStored, writeStored } from "../net/storage.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { auditAddress } from "./address.js";
import { DISPUTES, dateOf } from "./words.js";

export class EvidenceBanners {
  /** @type {Update[]} The commits that tell of another device in this seat. */
  #arrivals = [];
  /** @type {{updates: readonly Update[], count: number}} How far the history has been searched. */
  #searched = { updates: [], count: 0 };
  #key;
  /** The hashes of the arrivals that the player knows of. */
  #known;
  #fight;
  #changed;
  #story;

  /**
   * @param {Stream<any>} fight Or a campaign.
   * @param {() => void} changed
   * @param {{updates: readonly Update[]}} [story] Where new devices are told of.
   */
  constructor(fight, changed, story = fight) {
    this.#story = story;
    this.#fight = fight;
    this.#changed = changed;
    this.#key = `${fight.id}/devices/${fight.seat}`;
    this.#known = new Set(readStored(this.#key)?.split(" "));
    // If this very device was noted, that is the commit at which it came in.
    if (fight.role === "player" && fight.firstArrival) this.#acknowledge([fight.firstArrival]);
  }

  draw() {
    return [this.#drawDisputes(), this.#drawArrivals()];
  }

  #drawDisputes() {
    const { watchdog } = this.#fight;
    const kinds = new Set(watchdog.disputes.map(({ kind }) => kind));
    if (kinds.size === 0) return null;
    const advice = kinds.has("rewritten") ? "Ask the host whether a backup was restored." : "No honest server does that.";
    return alarm("dispute", [...[...kinds].map((kind) => DISPUTES[kind]), advice].join(" "), [
      button("See the evidence", () => open(auditAddress(this.#fight), "_blank", "noopener"), { class: "small" }),
      button("Dismiss", () => watchdog.dismiss(), { class: "small" }),
    ]);
  }

  #drawArrivals() {
    const unknown = this.#findArrivals().filter(({ hash }) => !this.#known.has(hash));
    if (unknown.length === 0) return null;
    const what = unknown.length > 1 ? `${unknown.length} new devices, last` : "a new device";
    const text =
      `Your seat was opened on ${what} on ${dateOf(unknown[unknown.length - 1].time)}. If that was not you, ` +
      "tell the table, ask the GM to replace your seat's link, and look in the log for moves that you did not make.";
    const acknowledge = () => {
      this.#acknowledge(unknown.map(({ hash }) => hash));
      this.#changed();
    };
    return alarm(`device ${unknown.length}`, text, [button("I have seen this", acknowledge, { class: "small" })]);
  }

  #findArrivals() {
    const [{ seat: own, role }, { updates }] = [this.#fight, this.#story];
    if (role !== "player") return [];
    if (updates !== this.#searched.updates) [this.#arrivals, this.#searched] = [[], { updates, count: 0 }];
    const isArrival = (/** @type {Update} */ { events }) =>
      events.some(({ type, seat }) => seat === own && (type === "DeviceNoted" || type === "SeatReturned"));
    this.#arrivals.push(...updates.slice(this.#searched.count).filter(isArrival));
    this.#searched.count = updates.length;
    return this.#arrivals;
  }

  /** @param {string[]} hashes */
  #acknowledge(hashes) {
    for (const hash of hashes) this.#known.add(hash);
    writeStored(this.#key, [...this.#known].join(" "));
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Element[]} actions
 */
function alarm(key, text, actions) {
  const content = [html("p", {}, text), html("div", { class: "row" }, actions)];
  return html("div", { class: "banner receipt alarm", "data-key": key }, content);
}
