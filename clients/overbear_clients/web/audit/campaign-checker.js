/**
 * A campaign's own commits: their chain, and the history that they show to spectators.
 *
 * @import { Line } from "./reading.js"
 * @import { HeldReceipt } from "./verdict.js"
 *
 * @typedef {object} Listed A fight as the campaign's history has it.
 * @property {number} number 0 for one that has not begun.
 * @property {string} name
 * @property {string} status
 * @property {{seq: number, hash: string}} [head]
 * @property {number} [rounds]
 * @property {string} [victor]
 * @property {object} [declared]
 * @property {boolean} counts
 */
import { ChainChecker } from "./chain-checker.js";
import { patched } from "./replay-checker.js";
import { boolean, byDefault, isObject, object, optional, text, whole } from "./shapes.js";
import { Fault, HEADER } from "./verdict.js";

const HEADER_FIELDS = Object.entries({
  log: /^"overbear-campaign"$/,
  format: /^-?\d+$/,
  campaign: /^"/,
  copy: /^"(gm|public)"$/,
  commits: /^-?\d+$/,
  head: /^"/,
});
const UNPINNED = ["prepared", "playing", "abandoned"];

class CampaignChain extends ChainChecker {
  #subject;

  /**
   * @param {CampaignChecker["header"]} header
   * @param {HeldReceipt[]} receipts
   */
  constructor({ campaign, format, copy, commits, head }, receipts) {
    super({ log: "overbear", format, fight: campaign, rules: "", copy, shown: false, commits, head }, receipts);
    this.#subject = { campaign, format };
  }

  /**
   * @override
   * @param {any} named
   */
  checkSubject(named) {
    if (!areEqual(named, this.#subject)) throw new Fault(HEADER, "names another campaign or format than commit 1 does");
  }
}

export class CampaignChecker {
  /** @type {{campaign: string, format: number, copy: "gm" | "public", commits: number, head: string}} */
  header;
  /** @type {any} A spectator's view. */
  shown = {};
  /** @type {string[]} What the table was told of each. */
  newDevices = [];
  /** @type {Map<string, number>} By each finished fight's head, the commit that first showed it. */
  pinnedIn = new Map();
  /** @type {Map<string, string>} In a GM's copy, the name under which each fight was prepared, by its id. */
  #prepared = new Map();

  /**
   * Throws `Fault`.
   * @param {Line} firstLine
   * @param {HeldReceipt[]} receipts
   */
  constructor({ data, canonical }, receipts) {
    const formed = HEADER_FIELDS.every(([name, form]) => form.test(canonical.get(name) ?? ""));
    if (!formed || canonical.size !== HEADER_FIELDS.length) throw new Fault(HEADER, "is malformed");
    this.header = data;
    this.chain = new CampaignChain(this.header, receipts);
  }

  /**
   * Throws `Fault`, or any error at senseless data.
   * @param {Line} line
   */
  follow(line) {
    this.chain.follow(line);
    const [{ seq, open, closed }, before] = [line.data, this.shown];
    this.shown = patched(before, open.patch ?? []);
    if (object(this.shown.fights) !== before.fights) this.#followHistory(seq, before.fights ?? {}, this.shown.fights);
    for (const told of open.told ?? []) {
      const isOfADevice = told.type === "DeviceNoted" || (told.type === "SeatReturned" && !("speaker" in told));
      if (isOfADevice) this.newDevices.push(text(told.text));
    }
    for (const event of closed?.events ?? []) this.#notePrepared(event);
  }

  /**
   * Every fight that this copy knows of, by its id.
   * @returns {Map<string, Listed>}
   */
  listed() {
    const listed = new Map(Object.entries(this.shown.fights).map(([id, fight]) => [id, listedOf(fight)]));
    for (const [id, name] of this.#prepared) {
      if (!listed.has(id)) listed.set(id, { number: 0, name, status: "prepared", counts: true });
    }
    return listed;
  }

  /**
   * @param {number} seq
   * @param {Record<string, any>} before
   * @param {Record<string, any>} after
   */
  #followHistory(seq, before, after) {
    const changed = Object.entries(after).flatMap(([id, fight]) => (fight === before[id] ? [] : listedOf(fight)));
    checkHistoryOnlyGrows(seq, Object.values(before), Object.values(after));
    for (const { head } of changed) {
      if (head && !this.pinnedIn.has(head.hash)) this.pinnedIn.set(head.hash, seq);
    }
  }

  /** @param {any} event */
  #notePrepared({ type, fight, name, fights }) {
    if (type === "FightPrepared") this.#prepared.set(fight, text(name));
    if (type === "FightDiscarded") this.#prepared.delete(fight);
    if (type === "Imported") this.#prepared = new Map([...this.#prepared].map(([id, its]) => [fights[id], its]));
  }
}

/**
 * @param {any} fight
 * @returns {Listed}
 */
function listedOf({ number, name, status, head, rounds, victor, declared, counts }) {
  if (!head && !UNPINNED.includes(status)) throw new TypeError("A result that no head pins could be anything.");
  return {
    number: whole(number),
    name: text(name),
    status: text(status),
    head: head ? { seq: whole(head.seq), hash: text(head.hash) } : undefined,
    rounds: optional(whole)(rounds),
    victor: optional(text)(victor),
    declared: optional(object)(declared),
    counts: byDefault(true, boolean)(counts),
  };
}

/**
 * @param {number} seq
 * @param {any[]} before
 * @param {any[]} after
 */
function checkHistoryOnlyGrows(seq, before, after) {
  const now = new Map(after.map((fight) => [fight.number, fight]));
  if (now.size < after.length) throw new Fault(seq, "gives two fights one number");
  for (const was of before) {
    const fight = now.get(was.number);
    if (!fight || !(fight === was || was.status === "playing" || isPartOf(was, fight))) {
      throw new Fault(seq, `drops or changes fight ${was.number} of the history`);
    }
  }
}

/**
 * Equal, but for the fields that a later release has added.
 * @param {any} recorded
 * @param {any} now
 * @returns {boolean}
 */
function isPartOf(recorded, now) {
  if (Array.isArray(recorded) && Array.isArray(now)) {
    return recorded.length === now.length && recorded.every((value, index) => isPartOf(value, now[index]));
  }
  if (!isObject(recorded) || !isObject(now)) return recorded === now;
  return Object.entries(recorded).every(([key, value]) => isPartOf(value, now[key]));
}

/**
 * Of plain data.
 * @param {any} one
 * @param {any} other
 */
export function areEqual(one, other) {
  return isPartOf(one, other) && isPartOf(other, one);
}
