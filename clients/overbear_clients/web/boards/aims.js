/**
 * Weapons, powers and what follows a move, as docs/protocol.md gives them.
 *
 * @import { Combatant, Command, Move, Odds } from "../protocol.js"
 *
 * @typedef {{label: string, from: number, to: number, modifier: number}} Band Distances in hexes, inclusive.
 *
 * @typedef {object} Aim A weapon or a power, ready to be pointed at something.
 * @property {Command} command It lacks only its target.
 * @property {string} label
 * @property {string} detail
 * @property {string} [refused]
 * @property {Band[]} [bands]
 * @property {number} [radius]
 * @property {boolean} [at] It may be aimed at a place.
 *
 * @typedef {object} Aiming What the selected combatant has to aim.
 * @property {readonly Aim[]} aims
 * @property {Aim | null} aim The one in hand.
 * @property {boolean} held The reader picked it, so pointing at the board never swaps it for another.
 * @property {readonly string[]} outOfSight
 *
 * @typedef {{kind: "drop" | "fire", depth?: number, damage?: string, text: string}} Hazard
 * @typedef {{kind: string, who: string, chance: string, text: string}} Result
 * @typedef {Odds & {results?: Result[], preview?: any}} WholeOdds
 */

/** The kinds of result that say where someone ends up. */
export const DRIVEN = ["pushed", "fallen", "burned", "fouled"];

/** @type {Aiming} */
export const UNARMED = { aims: [], aim: null, held: false, outOfSight: [] };

/**
 * Whether two commands have the same verb, and the same weapon or power.
 * @param {Command | undefined} one
 * @param {Command | undefined} other
 */
export function sameArms(one, other) {
  const [first, second] = [one, other].map((each) => JSON.stringify([each?.do, each?.weapon, each?.power]));
  return first === second;
}

/** @param {Aim} aim */
export function isPower({ command }) {
  return command.power !== undefined;
}

/**
 * How many hexes it goes.
 * @param {Aim} aim
 */
export function rangeOf({ bands = [] }) {
  return bands.at(-1)?.to ?? 1;
}

/**
 * A move that the server has not listed. Only its odds can tell whether it may be made, and what it would do.
 * @param {Command} command
 * @param {string} label
 * @returns {Move & {untried: true}}
 */
export function untried(command, label) {
  return { command, label, untried: true };
}

/** @param {Move} move */
export function isUntried(move) {
  return "untried" in move;
}

/**
 * @param {Aim} aim
 * @param {Combatant} target
 */
export function aimedAtCombatant(aim, { id, name }) {
  const attack = aim.command.weapon ? `Attack ${name} with ${aim.label}` : `Attack ${name}`;
  return untried({ ...aim.command, target: id }, isPower(aim) ? `Use ${aim.label} on ${name}` : attack);
}

/**
 * @param {Aim} aim
 * @param {string} at
 */
export function aimedAtPlace({ command, label }, at) {
  return untried({ ...command, at }, `Use ${label} at ${at}`);
}

/**
 * Those of his own side whom a power would harm.
 * @param {Move} move
 * @returns {string[]}
 */
export function friendsHarmed({ preview }) {
  return preview?.kindly ? [] : (preview?.friends ?? []);
}

/**
 * The hazard that a move would or could drive its target into.
 * @param {Move} move
 * @returns {Hazard | undefined}
 */
export function hazardBehind({ command, preview }) {
  return command.target ? (preview?.hazard ?? preview?.hazards?.[0].hazard) : undefined;
}
