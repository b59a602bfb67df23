/**
 * Whether anyone could have chosen a commit's dice, in a player's words. Where its dice differ, as when some were
 * secret, the least sure of them decides.
 *
 * @import { Examination, Findings } from "./examination.js"
 *
 * @typedef {object} Judgement
 * @property {"proved" | "conditional" | "unproved" | "failed"} standing Only a witness's own browser gets the first.
 * @property {string} title
 * @property {string[]} reasons
 */
import { diceOf } from "../audit/shown-checker.js";
import { listed, lowered } from "../audit/wording.js";
import { DISPUTES } from "../evidence/words.js";

const HOST = "whoever runs the server";

/**
 * @param {Examination} examination
 * @returns {Judgement}
 */
export function judge({ seq, verdict: { fault }, reader: { isRewritten, disputes = [] }, findings }) {
  if (isRewritten) {
    return failed("The fight's history has changed since this link was made.", [
      "The link holds a fingerprint of the log as its maker saw it, and the server's log no longer matches. It was rewritten, or put back from a backup.",
    ]);
  }
  if (fault && fault.seq > seq) {
    return failed("This fight's log fails its check.", [
      fault.inFull,
      "That comes after this roll, but a log that is false in one place vouches for nothing.",
    ]);
  }
  if (fault || !findings) {
    const title = fault?.seq === seq ? "This roll fails its check." : "This fight's log fails its check before this roll.";
    return failed(title, [fault?.inFull ?? "The log does not hold the roll."]);
  }
  if (disputes.length > 0) {
    const caught = new Set(disputes.map(({ kind }) => DISPUTES[kind]));
    return failed("This browser has caught the server out in this fight.", [...caught]);
  }
  return ofSoundLog(findings);
}

/**
 * Fair dice prove little of a roll that was thrown away, or made again until it suited.
 * @param {Judgement} judgement Of its dice alone.
 * @param {string | undefined} objection
 */
export function overruled(judgement, objection) {
  const { title, reasons } = judgement;
  return objection ? unproved(objection, [`Of this one throw, taken alone: ${lowered(title)}`, ...reasons]) : judgement;
}

/**
 * @param {Findings} findings
 * @returns {Judgement}
 */
function ofSoundLog(findings) {
  const { lines, secretDice, untoldDice, witnesses } = findings;
  if (diceOf(lines).length === 0) {
    return unproved("This link cannot show the roll.", [
      "The table was shown no dice at this moment. If any were rolled, they were secret, and nothing here vouches for them.",
      "Once the GM has finished the fight and opened it to everyone, a new link can show them.",
    ]);
  }
  if (lines.some(({ typed }) => typed)) {
    return unproved("These dice were typed in, so they cannot be checked.", [
      "Someone rolled real dice, or said that he did. The log has only his word for how they fell.",
    ]);
  }
  if (secretDice.length > 0) return ofSecretDice(findings);
  if (untoldDice.length > 0) {
    return unproved("The server rolled more dice than it showed.", [
      `So ${HOST} may have picked among them. The others are in the working below.`,
    ]);
  }
  return witnesses.length === 0 ? ofUnwitnessed(findings) : ofWitnessed(findings);
}

/** @param {Findings} findings */
function ofSecretDice({ open, reckonings }) {
  const title = open.dice.length > 0 ? "Part of this roll was made in secret" : "This roll was made in secret";
  if (!reckonings.some(({ isSecret }) => isSecret)) {
    return unproved(`${title}, and this copy cannot check its dice.`, [
      "The proof of secret dice comes at the finish, and only in a copy with the GM's secrets. After an import it never comes.",
    ]);
  }
  return unproved(`${title}, with no witness.`, [
    `The dice follow from what the server had promised beforehand. But ${HOST} could have foreseen them, and so could have steered them.`,
  ]);
}

/** @param {Findings} findings */
function ofUnwitnessed({ isFirstRelease }) {
  return unproved("Nobody witnessed this roll.", [
    `The dice follow from what the server had promised beforehand, so no player could have chosen them by himself. But ${HOST} could have foreseen them, and so could have steered them.`,
    isFirstRelease
      ? "It was rolled on Overbear's first release, which had no witnesses."
      : "A roll has witnesses only while players' devices are awake at the table.",
  ]);
}

/**
 * @param {Findings} findings
 * @returns {Judgement}
 */
function ofWitnessed({ witnesses }) {
  const namesOf = (/** @type {Findings["witnesses"]} */ some) => listed([...new Set(some.map(({ name }) => name))]);
  const heard = witnesses.filter(({ answer }) => answer !== undefined);
  const unheard = witnesses.filter(({ answer }) => answer === undefined);
  if (unheard.length > 0) {
    return unproved("A witness of this roll was asked, and not heard.", [
      `The log has no answer from a device of ${namesOf(unheard)}. A sleeping phone does that. So would a host who saw the dice with that answer and without, and took those that he liked.`,
      heard.length > 0 ? `The roll was witnessed by ${namesOf(heard)}.` : "Nobody else witnessed it.",
    ]);
  }
  const mixed = `The roll was witnessed by ${namesOf(heard)}. Once the move was fixed, each witness's device gave a secret of its own, and the dice came of those and the server's together.`;
  if (heard.some(({ isReader }) => isReader)) {
    const yours = `This browser was one of those devices, and its secret is there. So not even ${HOST} could know how the dice would fall.`;
    return { standing: "proved", title: "Nobody could have chosen these dice.", reasons: [mixed, yours] };
  }
  const doubt =
    "This browser was not one of them. So it cannot rule out that they were the host's own devices, or were asked again until the dice suited him. A witness can settle that by opening this link in the browser that he played in.";
  return {
    standing: "conditional",
    title: "Nobody could have chosen these dice, if a witness confirms it.",
    reasons: [mixed, doubt],
  };
}

/** @type {(title: string, reasons: string[]) => Judgement} */
const failed = (title, reasons) => ({ standing: "failed", title, reasons });
/** @type {(title: string, reasons: string[]) => Judgement} */
const unproved = (title, reasons) => ({ standing: "unproved", title, reasons });
