/**
 * Gathers what a verified log shows of one commit's dice, and of what went on round them. It checks nothing
 * itself: all that it reads has been through `verify`.
 *
 * @import { Reckoning } from "../audit/dice-checker.js"
 * @import { Die, Open, StoryLine } from "../audit/fields.js"
 * @import { Verdict } from "../audit/verdict.js"
 * @import { Answer } from "../evidence/fate.js"
 * @import { Dispute } from "../evidence/receipts.js"
 * @import { Receipt, Update, View } from "../protocol.js"
 *
 * @typedef {object} Reader What the reader brings, beside the log.
 * @property {Answer[]} [answers] Those that his browser gave as a witness.
 * @property {Dispute[]} [disputes]
 * @property {Receipt[]} [pins] The link's. A file has none.
 * @property {boolean} [isRewritten] The log lacks a commit that the link pins.
 *
 * @typedef {object} Findings
 * @property {Open} open
 * @property {StoryLine[]} lines As the copy displays them.
 * @property {Reckoning[]} reckonings
 * @property {Die[]} secretDice Those on display that were not rolled in the open.
 * @property {Die[]} untoldDice
 * @property {{name: string, pledge: string, answer?: string, isReader: boolean}[]} witnesses
 * @property {boolean} isFirstRelease
 * @property {number[]} rounds By `seq`, the round in which each commit was made.
 * @property {number} pledgedAt The commit that fixed the server's part of these dice.
 * @property {number} importedAt The commit of the latest import, or 0.
 * @property {number[]} undone The commits that were taken back.
 *
 * @typedef {object} Examination
 * @property {number} seq
 * @property {Verdict} verdict
 * @property {Reader} reader
 * @property {{update: Update, view: View, latest: View} | null} moment Null unless the log is sound so far.
 * @property {Findings | null} findings Null unless the whole log is sound.
 */
import { DiceChecker } from "../audit/dice-checker.js";
import { OPEN, STORY_LINE } from "../audit/fields.js";
import { Locator } from "../audit/locator.js";
import { logLines } from "../audit/reading.js";
import { diceMissing, diceOf } from "../audit/shown-checker.js";
import { parseJson } from "../protocol.js";
import { Timeline } from "../replay/timeline.js";

/**
 * @param {string} log
 * @param {Verdict} verdict Of that log.
 * @param {number} seq
 * @param {Reader} [reader]
 * @returns {Examination}
 */
export function examine(log, verdict, seq, reader = {}) {
  const { updates, fault } = verdict;
  const update = fault && fault.seq <= seq ? undefined : updates[seq - 1];
  if (!update) return { seq, verdict, reader, moment: null, findings: null };
  const timeline = new Timeline(updates);
  timeline.catchUp();
  const moment = { update, view: timeline.viewAt(seq), latest: timeline.viewAt(updates.length) };
  return { seq, verdict, reader, moment, findings: fault ? null : findingsOf(log, verdict, update, reader) };
}

/**
 * The verdict keeps no seeds, so this follows the dice a second time.
 * @param {string} log
 * @param {Verdict} verdict
 * @param {Update} update
 * @param {Reader} reader
 * @returns {Findings}
 */
function findingsOf(log, { header, commits }, { seq, events }, { answers = [] }) {
  /** @type {Reckoning[]} */
  const reckonings = [];
  const dice = new DiceChecker(header?.fight ?? "", (each) => each.seq === seq && reckonings.push(each));
  const locator = new Locator();
  const lines = logLines(log).slice(0, commits + 1);
  /** @type {number[]} */
  const undone = [];
  let [pledgedAt, importedAt, isFirstRelease] = [1, 0, true];
  for (const text of lines.slice(1)) {
    const commit = parseJson(text);
    const [open, { closed }] = [OPEN(commit.open), commit];
    locator.follow(commit);
    dice.follow(commit.seq, open, closed?.typed && !closed.secrets_drawn ? [] : closed?.dice);
    if (commit.seq <= seq && open.pledge) pledgedAt = commit.seq;
    if (commit.seq <= seq && open.view) isFirstRelease = false;
    // What the public was told is under the hashes in every release, and what is displayed is not.
    const first = open.told[0] ?? commit.shown?.events?.[0];
    if (first?.type === "Rechained" && first.to) importedAt = commit.seq;
    if (first?.undone) undone.push(first.undone);
  }

  /** @type {Open} */
  const open = OPEN(parseJson(lines[seq]).open);
  const shown = events.map(STORY_LINE);
  const own = answers.filter((each) => each.seq === seq).map(({ answer }) => answer);
  const witnesses = (open.witnessed?.witnesses ?? []).map(({ seat, pledge, answer }) => ({
    name: seat === "gm" ? "the GM" : locator.seatName(seat),
    pledge,
    answer,
    isReader: answer !== undefined && own.includes(answer),
  }));
  return {
    open,
    lines: shown,
    reckonings,
    secretDice: diceMissing(diceOf(shown), open.dice),
    untoldDice: diceMissing(open.dice, diceOf(shown)),
    witnesses,
    isFirstRelease,
    rounds: lines.map((_, each) => locator.roundOf(each)),
    pledgedAt,
    importedAt,
    undone,
  };
}
