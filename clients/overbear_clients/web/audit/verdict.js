/**
 * What the browser's verifier finds. It shares no code with the server. docs/audit.md specifies the log, and the
 * verdict, which is that of `overbear audit --json`.
 *
 * @import { Update } from "../protocol.js"
 * @import { Die, Origin } from "./fields.js"
 *
 * @typedef {{
 *   log: string, format: number, fight: string, rules: string, copy: "gm" | "published" | "public",
 *   shown: boolean, commits: number, head: string,
 * }} Header
 * @typedef {{seq: number, prev: string, hash: string, open: any, closed?: any, seal?: string, shown?: any}} Commit
 *   As it stands in the file.
 *
 * @typedef {object} HeldReceipt
 * @property {string} hash
 * @property {number} [seq]
 * @property {number} [time]
 *
 * @typedef {{kind: string, seq: number, time: number, who: string, text: string, round: number}} Remark
 * @typedef {{seq: number, text: string, remarks: Remark[]}} Notice One line of what deserves a look.
 * @typedef {{seq: number, witnesses: string[], unheard: string[]}} OpenRoll
 * @typedef {{proved?: (string | false)[], notProved?: (string | false)[]}} Finding What one check came to.
 *
 * @typedef {object} Verdict
 * @property {Header | null} header
 * @property {number} commits How many were found sound before the audit ended.
 * @property {string} head
 * @property {Fault | null} fault
 * @property {string} summary
 * @property {string[]} proved Empty after a fault, as is the next.
 * @property {string[]} not_proved
 * @property {string[]} worth_a_look
 * @property {Remark[]} remarks
 * @property {number} sealed
 * @property {Origin | null} origin
 * @property {OpenRoll[]} rolls
 * @property {Update[]} updates The sound commits, if the log has what they showed.
 */
import { counted } from "./wording.js";

/** Stands for the header line where a `seq` is wanted. */
export const HEADER = 0;

/** The first thing that does not hold. */
export class Fault extends Error {
  /** A sentence that names the round, the combatant and the roll. */
  where = "";

  /**
   * @param {number} seq
   * @param {string} problem
   * @param {Die} [die] One that is at fault.
   */
  constructor(seq, problem, die) {
    super(`${seq === HEADER ? "The header" : `Commit ${seq}`} ${problem}.`);
    this.seq = seq;
    this.problem = problem;
    this.die = die;
  }

  get inFull() {
    return `${this.where} ${this.message}`.trimStart();
  }
}

/** The file is no log, or not one that this verifier can judge. */
export class Unreadable extends Error {}

/** A log that this release cannot judge, and a later one may. */
export class FromLaterRelease extends Unreadable {
  /**
   * @param {number} seq
   * @param {string} unknown
   */
  constructor(seq, unknown) {
    super(
      `It needs a later release of Overbear. Commit ${seq} has ${unknown}, which this release does not know.`,
    );
  }
}

/**
 * @param {string} text SEQ:HASH, or the hash alone.
 * @returns {HeldReceipt}
 */
export function parseReceipt(text) {
  const [, seq, hash] = /^(?:([1-9]\d{0,8})[: ])?([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash) throw new Error("A receipt is SEQ:HASH or the hash alone, which has 64 hexadecimal digits.");
  return { hash, seq: seq ? Number(seq) : undefined };
}

/**
 * @param {Remark[]} remarks
 * @returns {Notice}
 */
export function noticeOf(remarks, text = remarks[0].text) {
  const [{ seq, round }] = remarks;
  return { seq, text: headingOf(round) + text, remarks };
}

/**
 * How each notice of a round begins.
 * @param {number} round
 */
export function headingOf(round) {
  return round ? `Round ${round}: ` : "Set-up: ";
}

/**
 * @param {Fault | null} fault
 * @param {number} notices
 */
export function summaryOf(fault, notices) {
  if (fault) return `NOT SOUND. ${fault.inFull}`;
  const deserve = notices ? `, and ${counted(notices, "thing deserves", "things deserve")} a look` : "";
  return `Sound as far as this copy can show${deserve}.`;
}

/**
 * @param {{seq: number}} one
 * @param {{seq: number}} other
 */
export function bySeq(one, other) {
  return one.seq - other.seq;
}
