/**
 * What deserves a look: the lawful ways in which a person, not the dice, bore on the fight.
 *
 * @import { Die, StoryLine } from "./fields.js"
 * @import { Locator } from "./locator.js"
 * @import { Notice, Remark } from "./verdict.js"
 * @typedef {{seq: number, time: number, seat: string, lines: StoryLine[], dice: Die[], typed: boolean}} Told
 *   One commit as the copy's reader knows it.
 */
import { diceMissing, diceOf, rollsOf } from "./shown-checker.js";
import { UndoStories } from "./undo-stories.js";
import { bySeq, Fault, noticeOf } from "./verdict.js";
import { counted, listed } from "./wording.js";

/** The GM's hand in running the table, which is no edit. It goes by the type of a commit's first line. */
export const ROUTINE = [
  "Assigned",
  "Expelled",
  "Finished",
  "InitiativeRolled",
  "MapChanged",
  "MoraleChecked",
  "Offered",
  "Opened",
  "Published",
  "Reissued",
  "SavesRolled",
  "SeatReturned",
  "SidesLinked",
  "SideTaken",
  "Started",
  "TurnSkipped",
  "Unseated",
];
const ASIDES = ["TurnStarted", "Disclosed"];
const CALLED_FOR = ["MoraleChecked", "SavesRolled"];
const MOST_COMMITS = 200_000;
/** @type {Record<string, string>} */
const NOUNS = { undo: "undo", "GM edit": "edit", "typed dice": "typed roll" };

export class Remarks {
  /** @type {Notice[]} */
  #notices = [];
  #hasStarted = false;
  /** @type {Set<string | undefined>} */
  #sharedSeats = new Set();
  /** @type {Set<string>} */
  #called = new Set();
  /** @type {Map<number, Remark[]>} By round. */
  #freeRolls = new Map();
  #secrets = 0;
  #locator;
  #isPublic;
  #undos;

  /**
   * @param {Locator} locator
   * @param {boolean} isPublic
   */
  constructor(locator, isPublic) {
    this.#locator = locator;
    this.#isPublic = isPublic;
    this.#undos = new UndoStories(locator);
  }

  /**
   * Until the start, the GM's edits and undos are his setting up. Throws `Fault`.
   * @param {Told} told
   */
  follow(told) {
    this.#hasStarted ||= this.#locator.roundOf(told.seq) > 0;
    const story = told.lines.flatMap(({ type, text }) => (ASIDES.includes(type) ? [] : text)).join(" ");
    this.#noteDice(told, story);
    this.#noteHand(told, story);
    this.#noteFreeRoll(told);
    this.#undos.follow(told.seq, told.lines);
    const undone = told.lines[0]?.undone;
    if (undone !== undefined && this.#hasStarted) this.#undos.takeBack(undone, this.remark(told, "undo", ""));
    if (this.#isPublic) this.#noteDisclosed(told);
  }

  /**
   * @param {Told} told
   * @param {string} kind
   * @param {string} text
   */
  add(told, kind, text) {
    const remark = this.remark(told, kind, text);
    this.#notices.push(kind === "fork" ? { seq: told.seq, text, remarks: [remark] } : noticeOf([remark]));
    return remark;
  }

  notices() {
    const freeRolls = [...this.#freeRolls.values()].map(noticeOfFreeRolls);
    return [...this.#notices, ...freeRolls, ...this.#undos.notices()].sort(bySeq);
  }

  /**
   * @param {Told} told
   * @param {string} kind
   * @param {string} text
   * @returns {Remark}
   */
  remark({ seq, time, seat }, kind, text) {
    return { kind, seq, time, who: this.#locator.seatName(seat), text, round: this.#locator.roundOf(seq) };
  }

  /**
   * @param {Told} told
   * @param {string} story
   */
  #noteDice(told, story) {
    const { lines, dice, seat } = told;
    // A server that rolled many and told one would be choosing.
    const untold = diceMissing(dice, diceOf(lines));
    if (told.typed) {
      const name = this.#locator.seatName(seat);
      const sender = this.#sharedSeats.has(seat) ? `Someone in ${name}'s seat` : name;
      this.add(told, "typed dice", `${sender} typed the dice (${facesOf(dice)}). ${story}`.trimEnd());
    } else if (untold.length > 0) {
      this.add(told, "extra draw", `Dice were rolled, with nothing told of them (${facesOf(untold)}).`);
    }
    if (CALLED_FOR.includes(lines[0]?.type) && this.#isCalledAgain(told)) {
      this.add(told, "extra draw", `The GM called for the same roll again. ${story}`);
    }
  }

  /**
   * Calling for a combatant's roll until he fails it is a re-roll that needs no undo.
   * @param {Told} told
   */
  #isCalledAgain({ seq, lines: [{ type, rolls }] }) {
    const round = this.#locator.roundOf(seq);
    const calls = rolls.flatMap(({ of }) => (of.length > 0 ? JSON.stringify([round, type, of[0]]) : []));
    const isAgain = calls.some((call) => this.#called.has(call));
    for (const call of calls) this.#called.add(call);
    return isAgain;
  }

  /** @param {Told} told */
  #noteFreeRoll(told) {
    if (told.lines[0]?.type !== "Rolled" || told.typed) return;
    const remark = this.remark(told, "extra draw", told.lines[0].text);
    if (!this.#freeRolls.has(remark.round)) this.#freeRolls.set(remark.round, []);
    this.#freeRolls.get(remark.round)?.push(remark);
  }

  /**
   * @param {Told} told
   * @param {string} story
   */
  #noteHand(told, story) {
    if (told.lines.length === 0) return;
    const [{ type, speaker, seat, gm, undone }] = told.lines;
    for (const line of told.lines) if (line.type === "Declared") this.add(told, "declared result", line.text);
    if (rollsOf(told.lines).some(({ roll }) => roll.modifiers.some((modifier) => modifier.gm))) {
      this.add(told, "modifier", `The GM gave a modifier of his own. ${story}`);
    } else if (type === "Rechained") {
      this.add(told, "new chain", story);
    } else if (type === "DeviceNoted" || (type === "SeatReturned" && speaker === undefined)) {
      this.#sharedSeats.add(seat);
      this.add(told, "new device", story);
    } else if (gm && undone === undefined && !ROUTINE.includes(type) && this.#hasStarted) {
      this.add(told, "GM edit", `By the GM's hand: ${story}`);
    }
  }

  /**
   * One remark for each secret act, with its kind and round and no more.
   * @param {Told} told
   */
  #noteDisclosed({ seq, time, lines }) {
    for (const { kind, round, count } of lines.flatMap(({ secrets }) => secrets)) {
      this.#secrets += count;
      if (count < 1 || this.#secrets > 2 * Math.min(seq, MOST_COMMITS)) {
        throw new Fault(seq, "counts secrets that the log has no room for");
      }
      const noun = `secret ${NOUNS[kind]}`;
      const remark = { kind, seq, time, who: "", text: `A ${noun}.`, round };
      this.#notices.push(noticeOf(Array(count).fill(remark), `${counted(count, noun)}.`));
    }
  }
}

/**
 * A round's make one line, lest they bury the rest.
 * @param {Remark[]} remarks
 */
function noticeOfFreeRolls(remarks) {
  const rollers = listed([...new Set(remarks.map(({ who }) => who))]);
  return noticeOf(remarks, remarks.length > 1 ? `${remarks.length} free rolls, by ${rollers}.` : undefined);
}

/** @param {Die[]} dice */
function facesOf(dice) {
  return dice.map(([sides, face]) => `d${sides}: ${face}`).join(", ");
}
