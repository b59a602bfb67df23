/**
 * A listed move, and the copies of it that the reader makes by naming allies or a figure.
 *
 * @import { Move } from "../protocol.js"
 */

/**
 * The reader's ticks, with whoever has offered support since, and without whoever has withdrawn it.
 * @param {Move} proposed
 * @param {Move[]} listed The moves that it was chosen from.
 * @param {Move} now The same move, as it is listed now.
 */
export function alliesNow(proposed, listed, now) {
  const ticked = proposed.command.with;
  const [was, is] = [listed.find((move) => sameMove(move, proposed)), now].map((move) => move?.command.with ?? []);
  const stays = (/** @type {string} */ id) => is.includes(id) || !was.includes(id);
  return ticked && [...new Set([...ticked.filter(stays), ...is.filter((id) => !was.includes(id))])];
}

/**
 * Whether two moves differ at most in their allies and the GM's modifier.
 * @param {Move} one
 * @param {Move} other
 */
export function sameMove(one, other) {
  const [first, second] = [one, other].map(({ command }) =>
    JSON.stringify({ ...command, with: undefined, modifier: undefined }),
  );
  return first === second;
}

/**
 * @param {Move} one
 * @param {Move} other
 */
export function sameAllies(one, other) {
  const [first, second] = [one, other].map(({ command }) => String([...(command.with ?? [])].sort()));
  return first === second;
}

/**
 * A move with other allies, of which the listed chance and refusal say nothing.
 * @param {Move} move
 * @param {string[]} allies
 * @returns {Move}
 */
export function withAllies(move, allies) {
  return { ...move, refused: null, chance: null, command: { ...move.command, with: allies } };
}

/**
 * Whether a move's command has all that another's has, allies aside.
 * @param {Move} move
 * @param {Move} base
 */
function buildsOn(move, base) {
  const kept = Object.fromEntries(Object.keys(base.command).map((field) => [field, move.command[field]]));
  return sameMove({ ...move, command: { ...base.command, ...kept } }, base);
}

/**
 * The proposal, if the reader has added to a move, as by naming its Impact, and that move is listed as it was.
 * @param {Move | null} proposed
 * @param {Move[]} listed The moves that it was chosen from.
 * @param {Move[]} moves The new list.
 * @returns {Move | null}
 */
export function amendedAmong(proposed, listed, moves) {
  if (!proposed || listed.includes(proposed)) return null;
  // A legal move whose allies alone were changed is found again by `sameMove`.
  if (listed.some((move) => !move.refused && sameMove(move, proposed))) return null;
  const before = listed.find((move) => buildsOn(proposed, move));
  const now = before && moves.find((move) => sameMove(move, before));
  const asItWas = now && now.refused === before.refused && String(now.allies) === String(before.allies);
  return asItWas ? { ...proposed, preview: now.preview } : null;
}
