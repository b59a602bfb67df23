/**
 * All that this browser keeps of a fight, taken together.
 *
 * @import { Answer } from "./fate.js"
 */
import { deleteAll, readAll, transact } from "./database.js";
import { everyFightsReceipts, Receipts } from "./receipts.js";

export const FIGHTS_KEPT = 100;

/**
 * @param {string} fight
 * @param {Answer} answer
 */
export function keepAnswer(fight, answer) {
  return transact("answers", "readwrite", (store) => store.put({ fight, ...answer }));
}

/**
 * @param {string} fight
 * @returns {Promise<Answer[]>}
 */
export async function keptAnswers(fight) {
  return (await readAll("answers", fight)).map(({ seq, digest, answer, time }) => ({ seq, digest, answer, time }));
}

/**
 * As an evidence file has it.
 * @param {string} fight
 */
export async function keptEvidence(fight) {
  const [receipts, answers] = [new Receipts(fight), await keptAnswers(fight)];
  const disputed = receipts.disputes.flatMap((dispute) => (dispute.kind === "rewritten" ? [] : dispute.answer));
  answers.push(...disputed.filter(({ digest }) => !answers.some((each) => each.digest === digest)));
  return { evidence: "overbear", fight, receipts: receipts.all(), answers };
}

/** @param {string} fight */
export async function forgetEvidence(fight) {
  await Promise.all([deleteAll("answers", fight), deleteAll("copies", fight)]);
  new Receipts(fight).forget();
}

/** Makes room, but never at the cost of a dispute, or of the first release's receipts, which take none. */
export async function forgetOldestEvidence() {
  for (const { fight, disputes, latest } of everyFightsReceipts().slice(FIGHTS_KEPT)) {
    if (disputes.length === 0 && latest?.time) await forgetEvidence(fight);
  }
}
