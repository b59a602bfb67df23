/**
 * What a player's device keeps of a fight, to hold against its log later.
 *
 * @import { Answer } from "../evidence/fate.js"
 * @import { HeldReceipt } from "./verdict.js"
 * @typedef {{fight: string, receipts: HeldReceipt[], answers: Answer[]}} Evidence
 */
import { byDefault, list, optional, record, text, whole } from "./shapes.js";
import { Unreadable } from "./verdict.js";

const LARGEST_FILE = 64 * 2 ** 20;
const FRESH_MS = 5 * 60_000;
const RECEIPT = record({ hash: text, seq: optional(whole), time: optional(whole) });
const ANSWER = record({ seq: whole, digest: text, answer: text, time: byDefault(0, whole) });

/**
 * Throws `Unreadable`.
 * @param {Blob} file
 * @returns {Promise<Evidence>}
 */
export async function readEvidence(file) {
  if (file.size > LARGEST_FILE) throw new Unreadable("It is over 64 MiB, which no evidence is.");
  try {
    const { evidence, fight, receipts = [], answers = [] } = JSON.parse(await file.text());
    if (evidence !== "overbear") throw new TypeError(evidence);
    return { fight: text(fight), receipts: list(RECEIPT)(receipts), answers: list(ANSWER)(answers) };
  } catch {
    throw new Unreadable("It is not the evidence that Overbear's audit page saves.");
  }
}

/**
 * A receipt that was taken just now can fail a log, and proves nothing.
 * @param {HeldReceipt} receipt
 */
export function isFresh({ time }) {
  return Boolean(time) && Date.now() - (time ?? 0) < FRESH_MS;
}

/**
 * The part that a log must bear out, and the latest commit in the rest, or 0. Throws `Unreadable`.
 *
 * An import shares its origin's history only up to the import. And unless the log `isCurrent`, it may simply be
 * older than the evidence.
 * @param {Evidence} evidence
 * @param {Map<string, number>} ends From `endsOfShares`.
 * @param {boolean} isCurrent
 */
export function bearingOn({ fight, receipts, answers }, ends, isCurrent) {
  const [end, isLatest] = [ends.get(fight), fight === [...ends.keys()].at(-1)];
  // A server that gives another fight's log under this one's link is held to the evidence all the same.
  if (isCurrent && (isLatest || end === undefined)) return { receipts, answers, seen: 0 };
  if (end === undefined) throw new Unreadable("The evidence is of another fight.");
  const seen = receipts.reduce((latest, { seq = 0 }) => Math.max(latest, seq), 0);
  return {
    receipts: receipts.filter(({ seq = 0 }) => seq <= end),
    answers: answers.filter(({ seq }) => seq <= (isLatest ? end + 1 : end)),
    seen: seen > end ? seen : 0,
  };
}

/**
 * Each id that the log has gone by, with the last commit made under it.
 * @param {string[]} lines The header's, then each commit's, none of them checked yet.
 */
export function endsOfShares(lines) {
  /** @type {Map<string, number>} */
  const ends = new Map();
  let fight = "";
  lines.forEach((line, seq) => {
    // A letter can also be written as an escape.
    if (seq === 0 || /Rechained|Imported|\\u00[4-7]/.test(line)) fight = fightNamedIn(line) ?? fight;
    ends.set(fight, seq);
  });
  return ends;
}

/** @param {string} line */
function fightNamedIn(line) {
  try {
    const { log, fight, campaign, open } = JSON.parse(line);
    if (log === "overbear-campaign") return text(campaign);
    return text(log === "overbear" ? fight : ["Rechained", "Imported"].includes(open.told[0].type) && open.told[0].to);
  } catch {
    return undefined; // If the line is damaged, the check will name it when it comes to it.
  }
}
