/**
 * Holds the story that a copy displays, which has only a checksum, against the one that the chain covers.
 *
 * @import { FightEvent, Roll } from "../protocol.js"
 * @import { Commit } from "./verdict.js"
 * @typedef {{line: FightEvent, roll: Roll}} LineAndRoll
 */
import { Fault } from "./verdict.js";

const FROM_SHEETS = ["modifiers", "total", "needed", "needs", "chance"];

/**
 * Throws `Fault`.
 * @param {Commit} commit
 */
export function checkShown({ seq, open: { told = [] }, closed, shown: { events } = { patch: [] } }) {
  if (!events) return;
  // The GM is told more of a combatant's doings than the public is, in lines that are not secret.
  const open = events.filter(({ secret, rolls, who }) => !secret && (!closed || (rolls?.length && !who)));
  if (firstMissing(open, told)) throw new Fault(seq, "shows something as open that the table was not told");

  const [shownRolls, toldRolls] = [rollsOf(events), rollsOf(told)];
  let found = 0;
  for (const each of shownRolls) if (found < toldRolls.length && isTheSame(each, toldRolls[found])) found++;
  if (found < toldRolls.length) throw new Fault(seq, "does not show a roll as the table was told it");

  if (!closed) return;
  const faces = shownRolls.flatMap(({ roll }) => roll.faces.map((face) => [roll.sides, face]));
  const die = firstMissing(faces, closed.dice?.map(([sides, face]) => [sides, face]) ?? []);
  if (die) throw new Fault(seq, `shows ${die[1]} on a d${die[0]}, which is not among its dice`);
}

/**
 * @param {FightEvent[]} lines
 * @returns {LineAndRoll[]}
 */
function rollsOf(lines) {
  return lines.flatMap((line) => (line.rolls ?? []).map((roll) => ({ line, roll })));
}

/**
 * It may add only the figures that a closed sheet kept from the public.
 * @param {LineAndRoll} shown
 * @param {LineAndRoll} told
 */
function isTheSame(shown, told) {
  const ignored = told.roll.total === undefined ? FROM_SHEETS : [];
  const [one, other] = [shown, told].map(({ line, roll }) =>
    keyOf([line.type, Boolean(line.typed), roll], ignored),
  );
  return one === other;
}

/**
 * The first of `some` that is not a different one of `all`.
 * @template T
 * @param {T[]} some
 * @param {T[]} all
 */
function firstMissing(some, all) {
  const left = all.map((each) => keyOf(each));
  return some.find((each) => {
    const index = left.indexOf(keyOf(each));
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

/**
 * The same text for equal data, whatever the order of its fields.
 * @param {unknown} data
 * @param {string[]} [ignored]
 */
function keyOf(data, ignored = []) {
  return JSON.stringify(data, (_, value) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const names = Object.keys(value).filter((name) => !ignored.includes(name));
    return Object.fromEntries(names.sort().map((name) => [name, value[name]]));
  });
}
