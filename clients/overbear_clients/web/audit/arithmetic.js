/**
 * Whether each told roll adds up. It goes by the roll's own figures, and knows no rule set.
 *
 * @import { Modifier, Roll, StoryLine } from "./fields.js"
 */
import { Fault } from "./verdict.js";

/**
 * How many rolls there were whose total is told. Throws `Fault`.
 * @param {number} seq
 * @param {StoryLine[]} lines
 */
export function checkSums(seq, lines) {
  let totals = 0;
  for (const line of lines) {
    for (const roll of line.rolls) {
      const problem = roll.success === undefined ? inASum(roll) : inAPool(line, roll);
      if (problem) throw new Fault(seq, `tells a roll ${problem}`);
      if (roll.total !== undefined) totals++;
    }
  }
  return totals;
}

/** @param {Roll} pool */
export function successes({ faces, success = 0 }) {
  return faces.filter((face) => face >= success).length;
}

/** @param {Roll} roll */
function inASum(roll) {
  const { total, needed, needs, faces, hit, under } = roll;
  if (total === undefined) return null;
  const added = faces.reduce((sum, face) => sum + face, sumOf(roll.modifiers));
  if (total !== added && (needed !== undefined || total !== asDamage(roll, added))) {
    return `as a total of ${total}, where its dice and modifiers come to ${added}`;
  }
  if (needed === undefined) return null;
  if (needs.length > 0 && needed !== sumOf(needs)) {
    return `as needing ${needed}, where the terms of that come to ${sumOf(needs)}`;
  }
  const reaches = under ? total <= needed : total >= needed;
  const isNatural = roll.sides === 20 && !under && faces.length === 1 && faces[0] === (hit ? 20 : 1);
  return hit === !reaches && !isNatural ? `as a ${outcome(roll)}, with ${total} where it needs ${needed}` : null;
}

/**
 * A hit does at least 1, and the note of a critical hit gives its multiplier.
 * @param {Roll} roll
 * @param {number} added
 */
function asDamage({ note = "" }, added) {
  return Math.max(1, added) * Number(/×([0-9]{1,6})/.exec(note)?.[1] ?? 1);
}

/**
 * @param {StoryLine} line
 * @param {Roll} roll
 */
function inAPool(line, roll) {
  const [{ total, faces }, size, own] = [roll, sumOf(roll.modifiers), successes(roll)];
  if (total !== undefined && faces.length !== size) return `of ${faces.length} dice, where its pool has ${size}`;
  if (total !== undefined && total !== own) return `as a total of ${total}, where its successes come to ${own}`;
  const others = line.rolls.filter((each) => each.success !== undefined && each !== roll).map(successes);
  const isFalse = others.length === 1 && roll.hit !== undefined && roll.hit !== own > others[0];
  return isFalse ? `as a ${outcome(roll)}, with ${own} against ${others[0]}` : null;
}

/** @param {Modifier[]} modifiers */
function sumOf(modifiers) {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

/** @param {Roll} roll */
function outcome({ hit }) {
  return hit ? "success" : "failure";
}
