/**
 * What was done near a roll, and what its proof cannot show. Near is its own round, and the one before and after.
 *
 * @import { Remark } from "../audit/verdict.js"
 * @import { Update } from "../protocol.js"
 * @import { Examination, Findings } from "./examination.js"
 */
import { rollsOf } from "../audit/shown-checker.js";
import { headingOf } from "../audit/verdict.js";
import { counted, listed } from "../audit/wording.js";
import { dateOf } from "../evidence/words.js";
import { signed } from "../ui/words.js";

/** @type {Record<string, string>} What each kind of remark is of. */
const KINDS = {
  undo: "an undo",
  "GM edit": "an edit or a move by the GM's own hand",
  "typed dice": "typed dice",
  modifier: "a modifier of the GM's own",
  "extra draw": "an extra roll",
  "new chain": "a change to fresh dice",
  "new device": "a seat opened on a new device",
  witness: "a roll at which this browser was not heard",
};

export class Circumstances {
  #seq;
  #verdict;
  #reader;
  #findings;
  #latest;
  #round;
  /** @type {number[]} */
  #nearRounds;

  /**
   * @param {Examination} examination
   * @param {NonNullable<Examination["moment"]>} moment
   * @param {Findings} findings
   */
  constructor({ seq, verdict, reader }, { latest }, findings) {
    this.#seq = seq;
    this.#verdict = verdict;
    this.#reader = reader;
    this.#findings = findings;
    this.#latest = latest;
    const round = (this.#round = findings.rounds[seq]);
    const isFought = (/** @type {number} */ each) => each > 0 && findings.rounds.includes(each);
    this.#nearRounds = [round - 1, round, round + 1].filter((each) => each === round || isFought(each));
  }

  get isUndone() {
    return this.#findings.undone.includes(this.#seq);
  }

  /** Why the roll cannot be vouched for however sound its dice are, if there is such a reason. */
  objection() {
    const [seq, { undone }, { updates, remarks }] = [this.#seq, this.#findings, this.#verdict];
    const roller = rollerOf(updates[seq - 1]);
    const earlier = updates.slice(0, seq - 1).filter((each) => roller && rollerOf(each) === roller);
    const tries = earlier.length - 1 - earlier.findLastIndex((each) => !undone.includes(each.seq));
    const isCalledAgain = remarks.some((each) => each.seq === seq && each.text.startsWith("The GM called"));
    return sentences(
      this.isUndone && "This roll was undone, so it did not count.",
      tries > 0 && `This roll came after ${counted(tries, "undone roll")} by the same hand, and each try gets new dice.`,
      isCalledAgain && "The GM had already called for this roll in the same round, and each try gets new dice.",
    ).at(0);
  }

  /** What a doubter must hear in the same breath as the judgement. */
  reservations() {
    const [seq, { rounds, lines }, { updates, origin, remarks }] = [this.#seq, this.#findings, this.#verdict];
    const modifier = rollsOf(lines).flatMap(({ roll }) => roll.modifiers).find(({ gm }) => gm);
    const freeRolls = updates.filter(
      (each) => isFreeRoll(each) && rounds[each.seq] === this.#round && each.events[0].speaker === lines[0]?.speaker,
    );
    const others = remarks.filter(
      (each) => each.seq !== seq && each.kind !== "fork" && this.#isNear(each.round) && !this.#isOfAFreeRoll(each),
    );
    const kinds = listed([...new Set(others.map(({ kind }) => KINDS[kind] ?? "something odd"))]);
    return sentences(
      modifier && `The GM added ${signed(modifier.value)} of his own to it.`,
      isFreeRoll(updates[seq - 1]) &&
        freeRolls.length > 1 &&
        `It is one of ${freeRolls.length} free rolls by ${lines[0].speaker} in this round.`,
      kinds && !this.objection() && `Within a round of it, the log has ${kinds}. See below.`,
      origin && "This fight is a fork of another, so the same move may have been tried elsewhere too.",
      this.#ofImport(),
    );
  }

  /** What the audit remarks on in the near rounds, what there was none of, and what is sealed. */
  surroundings() {
    const [{ updates, remarks, worth_a_look, header }, { rounds }] = [this.#verdict, this.#findings];
    const kinds = new Set(remarks.filter(({ round, who }) => who && this.#isNear(round)).map(({ kind }) => kind));
    const absent = Object.entries({ undo: "undo", "GM edit": "edit by the GM", "typed dice": "typed roll" })
      .filter(([kind]) => !kinds.has(kind))
      .map(([, words]) => `no ${words}`);
    const sealed = updates.filter(({ seq, events }) => events.length === 0 && this.#isNear(rounds[seq]));
    const beside = sealed.filter(({ seq }) => Math.abs(seq - this.#seq) === 1);
    const sides = listed(beside.map(({ seq }) => (seq < this.#seq ? "just before" : "just after")));
    const headings = this.#nearRounds.map(headingOf);
    const notices = worth_a_look.filter((text) => headings.some((heading) => text.startsWith(heading)));
    const elsewhere = worth_a_look.length - notices.length;
    const isPublic = header?.copy === "public";
    return sentences(
      absent.length > 0 && `${this.#span()} the table saw ${listed(absent)}.`,
      isPublic &&
        sealed.length > 0 &&
        `${counted(sealed.length, "entry of the log there is", "entries of the log there are")} sealed${sides && `, ${beside.length} of them ${sides} this roll`}. A whisper, a side's chat or commentary looks so, and so does a hidden foe's move, or a secret undo, edit or typed roll.`,
      isPublic && this.#round > 0 && this.#ofSecretActs(),
      ...notices,
      elsewhere > 0 &&
        `Elsewhere in the fight, ${counted(elsewhere, "more thing is", "more things are")} worth a look. The whole log's audit is below.`,
    );
  }

  /** What is not proved, whatever the judgement. */
  limits() {
    const { pins, answers = [] } = this.#reader;
    const { time = 0 } = this.#verdict.updates.at(-1) ?? {};
    // A secret roll can be undone in secret.
    const isKnownToStand = this.#findings.open.dice.length > 0 && !this.isUndone;
    const wasThere = answers.some(({ seq }) => seq >= this.#seq);
    return sentences(
      "That the move is the one that was sent, and that its dice and figures were used as the rules say. That takes a referee's link and “overbear audit”.",
      !wasThere &&
        (pins
          ? "That this is the fight as it was played. The log is the same as when this link was made, so that rests on whoever made it."
          : "That this is the fight as it was played. It takes a receipt from that time, under “Audit”."),
      this.#latest.status !== "finished" &&
        `What happened after ${dateOf(time)}, where this log stops${isKnownToStand ? ". The roll had not been undone by then" : ""}.`,
      this.#findings.isFirstRelease &&
        "That the board and the names are those of the fight. Overbear's first release did not seal them into its log.",
    );
  }

  /** @param {number} round */
  #isNear(round) {
    return this.#nearRounds.includes(round);
  }

  /** @param {Remark} remark */
  #isOfAFreeRoll({ kind, seq }) {
    return kind === "extra draw" && isFreeRoll(this.#verdict.updates[seq - 1]);
  }

  #span() {
    const [first, last] = [this.#nearRounds[0], this.#nearRounds.at(-1)];
    if (first === 0) return `Apart from the GM's setting up, ${last ? "up to the end of round 1" : "so far"}`;
    return first === last ? `In round ${first}` : `In rounds ${first} to ${last}`;
  }

  #ofImport() {
    const { importedAt } = this.#findings;
    if (!importedAt) return false;
    return importedAt > this.#seq
      ? "It was rolled before this fight was imported from a file, and whoever imported it chose the file."
      : "This fight was imported from a file, so the same move may have been tried elsewhere too.";
  }

  #ofSecretActs() {
    const { updates, remarks } = this.#verdict;
    const acts = "secret undos, edits and typed rolls";
    if (this.#latest.status !== "finished") return `The server counts any ${acts} at the finish, which this log does not reach.`;
    if (this.#findings.isFirstRelease) return `Overbear's first release did not count ${acts}.`;
    const finish = updates.find(({ events }) => events.some(({ type }) => type === "Finished"));
    const hasAny = remarks.some(({ seq, who, round }) => seq === finish?.seq && !who && this.#isNear(round));
    return hasAny
      ? `The count of ${acts} is the server's word.`
      : `At the finish the server counted no ${acts} there. That is its own word.`;
  }
}

/** @param {(string | false | null | undefined)[]} candidates */
function sentences(...candidates) {
  return candidates.flatMap((each) => each || []);
}

/**
 * Who made a commit's first roll: a combatant, or for initiative "the sides". Nobody, for a free roll.
 * @param {Update} update
 */
function rollerOf({ events }) {
  const event = events.find(({ rolls = [] }) => rolls.some(({ faces }) => faces.length > 0));
  return event?.type === "InitiativeRolled" ? "the sides" : event?.who;
}

/** @param {Update} update */
function isFreeRoll({ events }) {
  return events[0]?.type === "Rolled";
}
