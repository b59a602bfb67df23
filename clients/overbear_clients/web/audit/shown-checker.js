/**
 * Holds the story that a copy displays, to the GM or to one player, against the one that all were told.
 *
 * @import { Die, Roll, StoryLine } from "./fields.js"
 * @typedef {{line: StoryLine, roll: Roll}} LineAndRoll
 */
import { Fault } from "./verdict.js";

const NO_FIGURES = { modifiers: [], total: undefined, needed: undefined, needs: [], chance: undefined };

/**
 * Throws `Fault`.
 * @param {number} seq
 * @param {StoryLine[]} shown
 * @param {StoryLine[]} told
 * @param {Die[]} [dice] Those of the closed part, if the copy has it.
 */
export function checkShown(seq, shown, told, dice) {
  // The GM is told more of a combatant's doings than the public is, in lines that are not secret.
  const open = shown.filter(({ secret, rolls, who }) => !secret && (!dice || (rolls.length > 0 && !who)));
  if (missing(open, told).length > 0) throw new Fault(seq, "shows something as open that the table was not told");

  const toldRolls = rollsOf(told);
  let found = 0;
  for (const each of rollsOf(shown)) if (found < toldRolls.length && isTheSame(each, toldRolls[found])) found++;
  if (found < toldRolls.length) throw new Fault(seq, "does not show a roll as the table was told it");

  const [die] = dice ? diceMissing(diceOf(shown), dice) : [];
  if (die) throw new Fault(seq, `shows ${die[1]} on a d${die[0]}, which is not among its dice`);
}

/**
 * @param {StoryLine[]} lines
 * @returns {Die[]}
 */
export function diceOf(lines) {
  return rollsOf(lines).flatMap(({ roll }) => roll.faces.map((face) => /** @type {Die} */ ([roll.sides, face])));
}

/**
 * Those of `some` that are not each a different one of `all`, whether they are secret or not.
 * @param {Die[]} some
 * @param {Die[]} all
 */
export function diceMissing(some, all) {
  const bare = (/** @type {Die[]} */ dice) => dice.map(([sides, face]) => /** @type {Die} */ ([sides, face]));
  return missing(bare(some), bare(all));
}

/**
 * @param {StoryLine[]} lines
 * @returns {LineAndRoll[]}
 */
export function rollsOf(lines) {
  return lines.flatMap((line) => line.rolls.map((roll) => ({ line, roll })));
}

/**
 * It may add only the figures that a closed sheet kept from the public.
 * @param {LineAndRoll} shown
 * @param {LineAndRoll} told
 */
function isTheSame(shown, told) {
  const ignored = told.roll.total === undefined ? NO_FIGURES : {};
  const [one, other] = [shown, told].map(({ line, roll }) => [line.type, line.typed, { ...roll, ...ignored }]);
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * What is left of `some` once `all` are taken out, with equal ones together.
 * @template T
 * @param {T[]} some
 * @param {T[]} all
 */
function missing(some, all) {
  /** @type {Map<string, T[]>} */
  const left = new Map();
  for (const value of some) {
    const key = JSON.stringify(value);
    if (!left.has(key)) left.set(key, []);
    left.get(key)?.push(value);
  }
  for (const value of all) left.get(JSON.stringify(value))?.pop();
  return [...left.values()].flat();
}
