/**
 * What the browser's verifier finds. It is written from docs/audit.md, and shares no code with the server.
 *
 * @import { FightEvent, PatchOperation, Update } from "../protocol.js"
 *
 * @typedef {{
 *   log: string, format: number, fight: string, rules: string, copy: "gm" | "published" | "public",
 *   shown: boolean, commits: number, head: string,
 * }} Header
 * @typedef {{nonce: string, ends: [string, string], veil: string}} Pledge
 * @typedef {{number: number, link: string, next?: string}} Draw
 * @typedef {[sides: number, face: number, secret?: boolean]} Die
 * @typedef {{
 *   time: number, header?: {fight: string, format: number, rules: string}, seat?: string, entropy?: string,
 *   pledge?: Pledge, draw?: Draw, dice?: Die[], typed?: boolean, veils?: string[], told?: FightEvent[],
 * }} Open
 * @typedef {{
 *   seat: string, command: {do: string}, events: any[], dice?: Die[], typed?: boolean, gms_hand?: boolean,
 * }} Closed
 * @typedef {{
 *   seq: number, prev: string, hash: string, open: Open, closed?: Closed, seal?: string,
 *   shown?: {patch: PatchOperation[], events?: FightEvent[]}, sum?: string,
 * }} Commit
 *
 * @typedef {{hash: string, seq?: number}} Proof A receipt, whose `seq` may be unknown.
 * @typedef {{name: string, result: "holds" | "partly" | "not checked", detail: string}} Check
 * @typedef {{kind: string, seq: number, time: number, who: string, text: string, round: number}} Remark
 *
 * @typedef {object} Verdict
 * @property {Header | null} header
 * @property {Fault | null} fault
 * @property {Check[]} checks Empty after a fault.
 * @property {Remark[]} remarks
 * @property {Update[]} updates The sound commits, if the log has what they showed.
 */

/** Stands for the header line where a `seq` is wanted. */
export const HEADER = 0;

/** The first thing that does not hold. */
export class Fault extends Error {
  /**
   * @param {number} seq
   * @param {string} problem
   * @param {Die} [die] One that is at fault.
   */
  constructor(seq, problem, die) {
    super(`${seq === HEADER ? "The header" : `Commit ${seq}`} ${problem}.`);
    this.seq = seq;
    this.die = die;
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
 * @returns {Proof}
 */
export function parseReceipt(text) {
  const [, seq, hash] = /^(?:([1-9]\d{0,8})[: ])?([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash) throw new Error("A receipt is SEQ:HASH or the hash alone, which has 64 hexadecimal digits.");
  return { hash, seq: seq ? Number(seq) : undefined };
}
