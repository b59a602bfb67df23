/**
 * From a proof link and the log that it led to, to what can be said of its roll.
 *
 * @import { Receipt } from "../protocol.js"
 * @typedef {{fight: string, token: string, roll: Receipt, head: Receipt}} ProofLink
 */
import { logLines } from "../audit/reading.js";
import { verify } from "../audit/verify.js";
import { keptEvidence } from "../evidence/kept.js";
import { Receipts } from "../evidence/receipts.js";
import { examine } from "./examination.js";

const ADDRESS = /\/f\/(\w+)\/proof#(proof-(\d+)-(\d+)-[\w-]+)\.([0-9a-f]{64})\.([0-9a-f]{64})[.,;:!?)]*$/;

/**
 * It forgives the punctuation of a sentence that the link was pasted into.
 * @param {URL | Location} address
 * @returns {ProofLink}
 */
export function readProofLink({ pathname, hash }) {
  const [, fight, token, at, until, rollHash, headHash] = ADDRESS.exec(pathname + hash) ?? [];
  if (!token) throw new Error("This link has been cut short or changed. Ask whoever sent it for the whole of it.");
  return { fight, token, roll: { seq: Number(at), hash: rollHash }, head: { seq: Number(until), hash: headHash } };
}

/**
 * Holds the log against the link, and against all that this browser has kept of the fight. Throws `Unreadable`.
 * @param {ProofLink} link
 * @param {string} log
 * @param {(done: number, total: number) => void} [onProgress]
 */
export async function checkProof({ fight, roll, head }, log, onProgress) {
  const lines = logLines(log);
  const kept = await keptEvidence(fight);
  // The log stops where the link does, so what this browser saw after that is no fault of it.
  const isWithin = (/** @type {{seq: number}} */ { seq }) => seq < lines.length;
  const answers = kept.answers.filter(isWithin);
  const verdict = await verify(log, {
    receipts: [roll, head],
    // Even a log that names another fight is then held to this one's evidence.
    isCurrent: true,
    evidence: async () => [{ fight, receipts: kept.receipts.filter(isWithin), answers }],
    onProgress,
  });
  const isRewritten = ![roll, head].every(({ seq, hash }) => lines[seq]?.includes(`"${hash}"`));
  const { disputes } = new Receipts(fight);
  return examine(log, verdict, roll.seq, { answers, disputes, pins: [roll, head], isRewritten });
}
