/**
 * One fight's receipts and disputes. They are in `localStorage`, which is written at once, so that no reload can
 * come between a server's word and the record of what it contradicts.
 *
 * @import { Answer } from "./fate.js"
 * @typedef {{seq: number, hash: string, time?: number}} DatedReceipt The first release kept no `time`.
 * @typedef {{kind: "rewritten", receipt: DatedReceipt} | {kind: "replaced" | "dropped", answer: Answer}} Dispute
 *   Something that this browser saw or did, and that its server has contradicted.
 * @typedef {{first?: DatedReceipt, sittings: DatedReceipt[], minutes: DatedReceipt[]}} Earlier
 */
import { readStored, storedKeys, writeStored } from "../net/storage.js";

const SITTINGS_KEPT = 16;
const MINUTES_KEPT = 8;
const DISPUTES_KEPT = 50;
const MINUTE_MS = 60_000;

export class Receipts {
  /** @param {string} fight */
  constructor(fight) {
    this.fight = fight;
  }

  /** @returns {DatedReceipt | null} Of the latest commit that this browser has seen. */
  get latest() {
    const [seq, hash, time] = this.#read("receipt")?.split(" ") ?? [];
    return hash ? { seq: Number(seq), hash, time: time ? Number(time) : undefined } : null;
  }

  /** @returns {Dispute[]} */
  get disputes() {
    return JSON.parse(this.#read("disputes") ?? "[]");
  }

  /** The fight's name, which must outlast the fight. */
  get title() {
    return this.#read("title");
  }

  set title(title) {
    this.#write("title", title);
  }

  /** Each once, with its earliest date. The contradicted ones are among them. */
  all() {
    const { first, sittings, minutes } = this.#earlier;
    const disputed = this.disputes.flatMap((dispute) => (dispute.kind === "rewritten" ? dispute.receipt : []));
    const kept = [...disputed, first, ...sittings, ...minutes, this.latest].flatMap((each) => each ?? []);
    kept.sort((one, other) => (one.time ?? 0) - (other.time ?? 0));
    return kept.filter((each) => kept.find((other) => isSame(each, other)) === each);
  }

  /**
   * Takes the receipt of a join. The one before it is kept, since only the server says that this one follows.
   * @param {DatedReceipt} head
   */
  arrive(head) {
    const [{ latest }, earlier] = [this, this.#earlier];
    if (latest && isSame(latest, head)) return;
    const sittings = [...earlier.sittings, latest ?? []].flat().slice(-SITTINGS_KEPT);
    this.#keep(head, { ...earlier, first: earlier.first ?? latest ?? head, sittings });
  }

  /**
   * Takes the receipt of a live commit, and keeps one a minute.
   * @param {DatedReceipt} next
   */
  advance(next) {
    const [{ latest }, earlier] = [this, this.#earlier];
    if (latest && latest.seq >= next.seq) return; // Another tab was first.
    const isDue = latest && (next.time ?? 0) - (earlier.minutes.at(-1)?.time ?? 0) >= MINUTE_MS;
    this.#keep(next, isDue ? { ...earlier, minutes: [...earlier.minutes, latest].slice(-MINUTES_KEPT) } : null);
  }

  /**
   * Keeps it for good. One is enough to fail the audit, so past the limit it is the later ones that are let go.
   * @param {Dispute} dispute
   */
  dispute(dispute) {
    const [{ disputes }, text] = [this, JSON.stringify(dispute)];
    if (disputes.length >= DISPUTES_KEPT || disputes.some((each) => JSON.stringify(each) === text)) return;
    this.#write("disputes", JSON.stringify([...disputes, dispute]));
  }

  forget() {
    for (const key of ["receipt", "receipts", "disputes", "title"]) this.#write(key, null);
  }

  /** @returns {Earlier} */
  get #earlier() {
    return { sittings: [], minutes: [], ...JSON.parse(this.#read("receipts") ?? "{}") };
  }

  /**
   * @param {DatedReceipt} latest
   * @param {Earlier | null} earlier If they have changed.
   */
  #keep({ seq, hash, time }, earlier) {
    if (earlier) this.#write("receipts", JSON.stringify(earlier));
    this.#write("receipt", `${seq} ${hash} ${time}`);
  }

  /** @param {string} key */
  #read(key) {
    return readStored(`${this.fight}/${key}`);
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  #write(key, value) {
    writeStored(`${this.fight}/${key}`, value);
  }
}

/** The receipts of every fight that this browser has been at, latest first. */
export function everyFightsReceipts() {
  const fights = storedKeys().flatMap((key) => /^([^/]+)\/receipt$/.exec(key)?.[1] ?? []);
  const all = fights.map((fight) => new Receipts(fight));
  return all.sort((one, other) => (other.latest?.time ?? 0) - (one.latest?.time ?? 0));
}

/**
 * @param {DatedReceipt} one
 * @param {DatedReceipt} other
 */
function isSame(one, other) {
  return one.seq === other.seq && one.hash === other.hash;
}
