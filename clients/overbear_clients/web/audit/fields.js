/**
 * The fields that this verifier knows. Any other may change how the dice are worked out, so it is never skipped.
 * A command and its events are the rules' business, which only `overbear audit` checks.
 *
 * @import { Commit } from "./verdict.js"
 */

/** The fields of each part of a commit. */
export const FIELDS = new Map(
  Object.entries({
    open: "time header seat entropy pledge draw dice typed veils told",
    header: "fight format rules",
    pledge: "nonce ends veil",
    draw: "number link next",
    closed: "salt seat id revision command events dice typed gms_hand",
    shown: "patch events",
    line: `type text who target by with from to path amount hp conditions round side speaker said undone asks
      struck rolls gm typed secret key`,
    roll: "label sides faces of modifiers total needed needs hit chance note under success",
    modifier: "name value rule ruling of",
  }).map(([part, names]) => [part, names.split(/\s+/)]),
);

/**
 * @param {Commit} commit
 * @returns {string | undefined}
 */
export function unknownField({ open, closed, shown }) {
  const lines = [...(open.told ?? []), ...(shown?.events ?? [])];
  const rolls = lines.flatMap((line) => line.rolls ?? []);
  const parts = {
    open: [open],
    header: [open.header],
    pledge: [open.pledge],
    draw: [open.draw],
    closed: [closed],
    shown: [shown],
    line: lines,
    roll: rolls,
    modifier: rolls.flatMap((roll) => [...(roll.modifiers ?? []), ...(roll.needs ?? [])]),
  };
  for (const [part, values] of Object.entries(parts)) {
    const names = values.flatMap((value) => (isObject(value) ? Object.keys(value) : []));
    const unknown = names.find((name) => !FIELDS.get(part)?.includes(name));
    if (unknown !== undefined) return unknown;
  }
  return undefined;
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
