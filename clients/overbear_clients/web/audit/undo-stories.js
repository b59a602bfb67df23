/**
 * Tells undos as the table saw them: "Ogre missed (6), undone; missed (7), undone; hit (18)".
 *
 * @import { StoryLine } from "./fields.js"
 * @import { Locator } from "./locator.js"
 * @import { LineAndRoll } from "./shown-checker.js"
 * @import { Remark } from "./verdict.js"
 * @typedef {{name: string, round: number, attempts: {seq: number, outcome: string}[]}} Roller In one round.
 */
import { successes } from "./arithmetic.js";
import { rollsOf } from "./shown-checker.js";
import { noticeOf } from "./verdict.js";
import { counted } from "./wording.js";

export class UndoStories {
  /** @type {Map<number, string>} */
  #firstLines = new Map();
  /** @type {Map<string, Roller>} */
  #rollers = new Map();
  /** @type {Map<number, Remark>} By the `seq` that each takes back. */
  #undos = new Map();
  #locator;

  /** @param {Locator} locator */
  constructor(locator) {
    this.#locator = locator;
  }

  /**
   * @param {number} seq
   * @param {StoryLine[]} lines
   */
  follow(seq, lines) {
    if (lines.length > 0) this.#firstLines.set(seq, lines[0].text);
    const first = rollsOf(lines).find(({ roll }) => roll.faces.length > 0);
    const id = first?.roll.of[0] ?? first?.line.who;
    if (!first || !id) return;
    const [name, round] = [this.#locator.name(id), this.#locator.roundOf(seq)];
    const key = JSON.stringify([id, name, round]);
    const roller = this.#rollers.get(key) ?? { name, round, attempts: [] };
    this.#rollers.set(key, roller);
    roller.attempts.push({ seq, outcome: outcomeOf(first) });
  }

  /**
   * @param {number} seq
   * @param {Remark} undo
   */
  takeBack(seq, undo) {
    this.#undos.set(seq, undo);
  }

  /** A combatant's undone rolls in a row make one story, which ends with his next that stood. */
  *notices() {
    const untold = new Map(this.#undos);
    for (const roller of this.#rollers.values()) {
      /** @type {[Remark[], string[]]} */
      let [undos, outcomes] = [[], []];
      for (const { seq, outcome } of roller.attempts) {
        const undo = untold.get(seq);
        untold.delete(seq);
        if (undo) {
          undos.push(undo);
          outcomes.push(`${outcome}, undone`);
        } else if (undos.length > 0) {
          yield story(undos, roller, [...outcomes, outcome]);
          [undos, outcomes] = [[], []];
        }
      }
      if (undos.length > 0) yield story(undos, roller, outcomes);
    }
    for (const [seq, undo] of untold) {
      const what = this.#firstLines.has(seq) ? `“${this.#firstLines.get(seq)}”` : "a move that was not told.";
      yield noticeOf([{ ...undo, text: `The GM took back ${what}` }]);
    }
  }
}

/**
 * The last of its remarks has the whole of it, and the others their own part.
 * @param {Remark[]} undos
 * @param {Roller} roller
 * @param {string[]} outcomes
 */
function story(undos, { name, round }, outcomes) {
  const whole = `${name} ${outcomes.join("; ")}.`;
  const textOf = (/** @type {number} */ index) => (index < undos.length - 1 ? `${name} ${outcomes[index]}.` : whole);
  const remarks = undos.map((undo, index) => ({ ...undo, text: textOf(index), round }));
  return noticeOf(remarks, whole);
}

/** @param {LineAndRoll} attempt */
function outcomeOf({ line, roll }) {
  const shown = roll.success === undefined ? roll.faces.join(" ") : counted(successes(roll), "success", "successes");
  const isAttack = roll.sides === 20 && !roll.under && line.target !== undefined;
  const [won, lost] = isAttack ? ["hit", "missed"] : ["succeeded", "failed"];
  const verb = roll.hit === undefined ? "rolled" : roll.hit ? won : lost;
  return `${verb} (${line.typed ? "typed " : ""}${shown})`;
}
