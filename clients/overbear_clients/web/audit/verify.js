/**
 * @import { Share } from "./lineage.js"
 * @import { Check, Commit, Header, Proof, Verdict } from "./verdict.js"
 */
import { counted } from "../ui/words.js";
import { lineage } from "./lineage.js";
import { unknownField } from "./fields.js";
import { ChainChecker, readHeader } from "./chain-checker.js";
import { Locator } from "./locator.js";
import { logLines, parseLine } from "./reading.js";
import { Remarks } from "./remarks.js";
import { DiceChecker } from "./dice-checker.js";
import { checkShown } from "./shown-checker.js";
import { Fault, FromLaterRelease, HEADER, Unreadable } from "./verdict.js";

const BREATH_MS = 50;
const GMS_COPY_ONLY = "It takes a GM's copy, or a fight that the GM has opened to everyone.";

/**
 * Checks the text of a .jsonl or .html export, up to the first commit at fault. Throws `Unreadable`.
 * @param {string} text
 * @param {object} [options]
 * @param {(lineage: Share[]) => readonly Proof[]} [options.receipts]
 * @param {(done: number, total: number) => void} [options.onProgress]
 * @returns {Promise<Verdict>}
 */
export async function verify(text, { receipts = () => [], onProgress } = {}) {
  const lines = logLines(text);
  const remarks = new Remarks();
  const locator = new Locator();
  /** @type {Verdict} */
  const verdict = { header: null, fault: null, checks: [], remarks: remarks.found, updates: [] };
  let seq = HEADER;
  try {
    const header = (verdict.header = readHeader(parseLine(lines[0], seq)));
    const held = receipts(lineage(header, lines));
    const chainChecker = new ChainChecker(header, held);
    const diceChecker = new DiceChecker(header.fight);
    /** @type {FromLaterRelease | null} */
    let unknown = null;
    let breathed = performance.now();
    for (seq = 1; seq < lines.length; seq++) {
      const line = parseLine(lines[seq], seq);
      locator.follow(line.data);
      const commit = chainChecker.follow(line);
      // Past an unknown field it follows the chain alone, so that none can hide a rewritten history.
      const field = unknown ? undefined : unknownField(commit);
      if (field !== undefined) unknown = new FromLaterRelease(seq, `the field '${field.slice(0, 60)}'`);
      if (!unknown) {
        diceChecker.follow(commit);
        checkShown(commit);
        remarks.follow(commit, locator.roundOf(seq));
        keepUpdate(verdict, commit);
      }
      if (performance.now() - breathed > BREATH_MS) {
        onProgress?.(seq, lines.length - 1);
        await new Promise((resume) => setTimeout(resume));
        breathed = performance.now();
      }
    }
    chainChecker.end();
    if (unknown) throw unknown;
    verdict.checks = checks(header, diceChecker, held);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    const fault = (verdict.fault = error instanceof Fault ? error : new Fault(seq, "makes no sense"));
    fault.message = `${locator.where(fault.seq, fault.die)} ${fault.message}`.trimStart();
  }
  return verdict;
}

/**
 * @param {Verdict} verdict
 * @param {Commit} commit
 */
function keepUpdate({ updates }, { seq, hash, open, shown }) {
  if (shown)
    updates.push({ seq, hash, time: open.time, events: shown.events ?? open.told ?? [], patch: shown.patch });
}

/**
 * @param {Header} header
 * @param {DiceChecker} diceChecker
 * @param {readonly Proof[]} receipts
 * @returns {Check[]}
 */
function checks({ commits, copy }, diceChecker, receipts) {
  /** @type {(name: string, detail: string) => Check} */
  const holds = (name, detail) => ({ name, result: "holds", detail });
  /** @type {(name: string, detail: string) => Check} */
  const unchecked = (name, detail) => ({ name, result: "not checked", detail });
  const seen = Math.max(0, ...receipts.map(({ seq }) => seq ?? 0));
  return [
    holds("chain", `${counted(commits, "commit")}, each unaltered and following the one before.`),
    diceChecker.openCheck(),
    copy !== "public" ? diceChecker.secretCheck() : unchecked("secret dice", GMS_COPY_ONLY),
    unchecked(
      "rules",
      copy !== "public"
        ? "A browser knows no rules. The command “overbear audit” decides every move again."
        : GMS_COPY_ONLY,
    ),
    receipts.length > 0
      ? holds("receipt", `History up to ${seen ? `commit ${seen}` : "the receipt"} is as it was seen then.`)
      : unchecked(
          "receipt",
          "There is none to go by, so a log that was cut short or made anew would not show.",
        ),
  ];
}
