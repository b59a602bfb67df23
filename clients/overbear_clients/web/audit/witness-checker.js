/**
 * Checks each roll's witnesses, and holds the log against what one of them remembers.
 *
 * @import { Answer } from "../evidence/fate.js"
 * @import { Witnessed } from "../protocol.js"
 * @import { Open } from "./fields.js"
 * @import { Finding, OpenRoll } from "./verdict.js"
 */
import { fateOf } from "../evidence/fate.js";
import { sha256 } from "./sha256.js";
import { Fault } from "./verdict.js";
import { counted, listed } from "./wording.js";

export const UNHEARD =
  "You answered as a witness, and the roll was made without your answer. A slow connection does that, " +
  "and so would a host who picked among the outcomes.";
export const NEVER_MADE =
  "You were asked to witness a roll, and the log stops just short of it. " +
  "Unless this copy is older than that, the roll was never made.";
const MOST_LISTED = 10;

/**
 * What the witnesses of a commit must have been shown.
 * @param {number} seq
 * @param {string} prev
 * @param {{seat?: string, entropy?: string}} open
 * @param {Witnessed} witnessed
 */
export function digestOf(seq, prev, { seat = "", entropy = "" }, { command, witnesses }) {
  const pledges = witnesses.map((each) => [each.seat, each.pledge]);
  return sha256(JSON.stringify([seq, prev, seat, entropy, command, pledges]));
}

export class WitnessChecker {
  /** @type {OpenRoll[]} */
  rolls = [];
  /** @type {Map<number, Answer[]>} */
  #own = new Map();
  /** @type {Set<string>} */
  #spent = new Set();
  #confirmed = 0;
  #nameOf;

  /**
   * @param {Answer[]} answers
   * @param {(seat: string) => string} nameOf
   */
  constructor(answers, nameOf) {
    this.#nameOf = nameOf;
    for (const each of answers) this.#own.set(each.seq, [...(this.#own.get(each.seq) ?? []), each]);
  }

  /**
   * Whether the reader's own answer went unheard. Throws `Fault`.
   * @param {number} seq
   * @param {string} prev
   * @param {Open} open
   */
  follow(seq, prev, open) {
    const { witnessed } = open;
    if (witnessed) this.#check(seq, prev, open, witnessed);
    const names = (/** @type {boolean} */ isHeard) => {
      const those = witnessed?.witnesses.filter(({ answer }) => (answer !== undefined) === isHeard);
      return [...new Set(those?.map(({ seat }) => this.#nameOf(seat)))];
    };
    if (open.draw) this.rolls.push({ seq, witnesses: names(true), unheard: names(false) });

    const own = this.#own.get(seq) ?? [];
    if (own.some(({ digest }) => digest !== own[0].digest)) {
      throw new Fault(seq, "was put to you as a witness twice, each time for another command");
    }
    const fates = own.map((each) => fateOf(each, witnessed));
    if (fates.includes("replaced")) {
      throw new Fault(seq, "is not the command that you witnessed, so that one's roll was thrown away");
    }
    if (fates.includes("dropped")) {
      throw new Fault(seq, "leaves out the answer that you gave as a witness, and does not say so");
    }
    if (fates.includes("used") && names(false).length === 0) this.#confirmed++;
    return fates.includes("unheard");
  }

  /**
   * @param {number} seq
   * @param {string} prev
   * @param {Open} open
   * @param {Witnessed} witnessed
   */
  #check(seq, prev, open, witnessed) {
    const { witnesses } = witnessed;
    if (!open.draw || witnesses.length === 0) {
      throw new Fault(seq, "has witnesses and no roll, or says that it has witnesses and names none");
    }
    if (witnessed.digest !== digestOf(seq, prev, open, witnessed)) {
      throw new Fault(seq, "is not what its witnesses were shown, or has lost or gained a witness");
    }
    if (open.entropy === undefined && witnesses.some(({ seat }) => seat === "gm")) {
      throw new Fault(seq, "has the GM as a witness, and is no player's command");
    }
    if (witnesses.some(({ answer, pledge }) => answer !== undefined && sha256(answer) !== pledge)) {
      throw new Fault(seq, "has an answer other than the one that its witness pledged");
    }
    const answers = witnesses.flatMap(({ answer }) => answer ?? []);
    if (answers.some((answer) => this.#spent.has(answer))) {
      throw new Fault(seq, "uses a witness's answer that was given for an earlier roll");
    }
    for (const answer of answers) this.#spent.add(answer);
  }

  /** @param {number} seq */
  wasAskedFor(seq) {
    return this.#own.has(seq);
  }

  /** @returns {Finding} */
  finding() {
    const [all, own] = [this.rolls.length, this.#confirmed];
    const whole = this.rolls.filter(({ witnesses, unheard }) => witnesses.length > 0 && unheard.length === 0);
    const alone = this.rolls.filter(({ witnesses, unheard }) => witnesses.length + unheard.length === 0);
    const short = this.rolls.filter(({ unheard }) => unheard.length > 0);
    const share = whole.length === all ? "Every open roll" : `${whole.length} of the ${openRolls(all)}`;
    const which = alone.length < all ? ` (${commitsOf(alone)})` : "";
    return {
      proved: [
        whole.length > 0 &&
          `${share} had witnesses, asked once the command was fixed: ${withCounts(whole, "witnesses")}.`,
        own > 0 &&
          `This device witnessed ${openRolls(own)}. Nobody could foresee how those dice would fall, not even the host.`,
      ],
      notProved: [
        alone.length > 0 &&
          `That the host did not foresee the ${openRolls(alone.length)} that had no witness${which}.`,
        short.length > 0 &&
          `That the host had no choice in the ${openRolls(short.length)} for which a witness was asked and ` +
            `not heard (${commitsOf(short)}): ${withCounts(short, "unheard")}. ` +
            "A sleeping phone looks the same as a dropped answer.",
        whole.length > own &&
          `That the witnesses of ${openRolls(whole.length - own)} were who the log says, and not the host. ` +
            "Only a witness's own device can confirm its part.",
      ],
    };
  }
}

/** @param {number} count */
function openRolls(count) {
  return counted(count, "open roll");
}

/**
 * @param {OpenRoll[]} rolls
 * @param {"witnesses" | "unheard"} who
 */
function withCounts(rolls, who) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of rolls.flatMap((roll) => roll[who])) counts.set(name, (counts.get(name) ?? 0) + 1);
  return listed([...counts].map(([name, count]) => `${name} (${count})`));
}

/** @param {OpenRoll[]} rolls */
function commitsOf(rolls) {
  const numbers = rolls.slice(0, MOST_LISTED).map(({ seq }) => `${seq}`);
  const more = rolls.length > MOST_LISTED ? [`${rolls.length - MOST_LISTED} more`] : [];
  return `${rolls.length > 1 ? "commits" : "commit"} ${listed([...numbers, ...more])}`;
}
