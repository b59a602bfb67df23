/**
 * Which of a combatant's moves the page may put on the large button unasked.
 *
 * @import { Move, Verb, View } from "../protocol.js"
 */
import { friendsHarmed, hazardBehind, isUntried } from "../boards/aims.js";
import { canAct } from "../turns.js";
import { valueOf } from "../ui/words.js";

/**
 * @param {View} view
 * @param {Record<string, Verb>} verbs
 * @param {Move} move
 */
export function harmsAlly({ combatants }, verbs, move) {
  const { do: verb, actor = "", target = "", power } = move.command;
  if (power !== undefined) return friendsHarmed(move).length > 0;
  return target in combatants && combatants[target].side === combatants[actor]?.side && !verbs[verb]?.friendly;
}

/**
 * Blows at foes first: those with a hazard behind them, then others at close quarters, then shots by their chance,
 * then the hopeless. Powers keep the server's order, which knows whom each is meant for, but help goes first to the
 * hurt.
 * @param {View} view
 * @param {Move[]} moves
 */
export function byPromise(view, moves) {
  const promise = (/** @type {Move} */ move) => {
    const { kindly } = move.preview ?? {};
    if (kindly) return Number(!isAtFoe(view, move) && view.combatants[move.command.target ?? ""]?.health !== "unhurt");
    if (!isBlow(view, move)) return 0;
    if (isHopeless(move)) return 1;
    if (move.preview?.distance) return 2 + valueOf(move.chance ?? "0/1");
    return hazardBehind(move) ? 5 : 4;
  };
  return [...moves].sort((one, other) => promise(other) - promise(one));
}

/**
 * The move that a verb, a weapon or a power stands for when it is picked, if it has an obvious one.
 * @param {View} view
 * @param {Move[]} moves Its own, less those that harm an ally or give someone away.
 * @param {string | undefined} target The one to keep to, if possible.
 */
export function obviousMove(view, moves, target) {
  const fair = moves.filter((move) => !isUntried(move) && !(move.preview?.kindly && isAtFoe(view, move)));
  const legal = fair.filter(({ refused }) => !refused);
  const possible = legal.length > 0 ? legal : fair.filter(({ allies }) => allies?.length);
  const sameTarget = possible.find(({ command }) => target !== undefined && command.target === target);
  // There is a likeliest foe, but no likeliest place to go.
  const obvious = possible[0]?.command.target !== undefined || (possible.length === 1 && !possible[0].preview?.hazard);
  return sameTarget ?? (obvious ? possible[0] : null);
}

/**
 * The blows that are worth suggesting, the best first. A power is too dear to be one.
 * @param {View} view
 * @param {Move[]} legal
 */
export function goodBlows(view, legal) {
  // On a closed sheet support does not show, but another's combatant is listed only if he gives it.
  const hasWillingAllies = (/** @type {Move} */ { command }) =>
    (command.with ?? []).every((id) => view.combatants[id]?.supports === command.actor || !canAct(view, id));
  const blows = legal.filter((move) => isBlow(view, move) && !isHopeless(move) && hasWillingAllies(move));
  const together = blows.filter(({ command }) => command.with?.length);
  return byPromise(view, together.length > 0 ? together : blows);
}

/**
 * @param {View} view
 * @param {Move} move
 */
function isAtFoe({ combatants }, { command: { actor = "", target = "" } }) {
  return target in combatants && combatants[target].side !== combatants[actor]?.side;
}

/**
 * Whether it is a move, other than a power, against a foe who is still in the fight.
 * @param {View} view
 * @param {Move} move
 */
function isBlow(view, move) {
  const { target = "", power } = move.command;
  if (power !== undefined || !isAtFoe(view, move)) return false;
  const { health, conditions } = view.combatants[target];
  return health !== "down" && !conditions.includes("surrendered");
}

/** @param {Move} move */
function isHopeless({ chance }) {
  return chance === "0/1";
}
