/**
 * What a rule set's picture must be. A board knows how to draw, and nothing of the rules: whatever can be
 * pointed at comes from `moves`. The action panel can play every move without it.
 *
 * @import { Combatant, Command, FightEvent, Move, RuleSet, View } from "../protocol.js"
 * @import { Aiming, WholeOdds } from "./aims.js"
 * @import { Pointing } from "./pointing.js"
 *
 * @typedef {object} BoardState
 * @property {View} view
 * @property {string | null} selected The combatant whose sheet and moves the panel shows.
 * @property {readonly Move[]} moves The selected combatant's, refused ones included. Empty while they load, when
 *   this seat cannot act for him, and in a replay.
 * @property {Move | null} proposed The move on the panel's main button: show what it would do.
 * @property {WholeOdds | null} odds Those of `proposed`, once they have come.
 * @property {Aiming} aiming
 * @property {boolean} gm Whether the GM's tools may be used now.
 *
 * @typedef {object} BoardHost
 * @property {(id: string | null) => void} select
 * @property {(move: Move) => void} propose Puts a move on the main button, with its odds. It may be one of
 *   `moves`, a copy of one with more in its command, or an untried one. If that cannot be made, it says why.
 * @property {(move: Move) => unknown} point Proposes a move, or makes it if the reader has already proposed it.
 * @property {(move: Move) => Promise<WholeOdds | null>} oddsOf Proposes nothing. Null if it cannot be made.
 * @property {() => void} lowerAim Puts down the weapon or power that the reader picked.
 * @property {(command: Command) => Promise<boolean>} send Sends a command, asking for typed dice if they are
 *   in use, and shows any refusal. True if it was accepted.
 * @property {(places: {at: string, to?: string}) => void} [showTable] Pings or measures, for a reader who has a seat.
 *
 * @typedef {object} Board
 * @property {HTMLElement} element Fills the space that it is given.
 * @property {(state: BoardState, events: readonly FightEvent[]) => void} draw Called on every change of state.
 *   `events` are those that have just happened, to animate; there are none after a jump or a click.
 * @property {HTMLElement} [controls] The board's own additions to the action panel.
 * @property {HTMLElement} [hint] How to use the tool that is held. It takes the caption's place unless it is empty.
 * @property {boolean} [holdsTool] Whether the GM has one of its tools in hand, so that the selection must stay.
 * @property {Pointing} [pointing] Draws what anyone pings or measures.
 * @property {(picture: NewMap) => void} [alignMap] Hands the GM the tool that aligns a new map.
 * @property {(combatant: Combatant) => string} [figure] The rule set's running figure, such as "3 AP", or nothing.
 *
 * @typedef {(host: BoardHost, ruleSet: RuleSet | null) => Board} BoardMaker
 * @typedef {{width: number, height: number, squares?: number}} NewMap Its pixels, and how wide it probably is.
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */
import { titled } from "../ui/words.js";
import { aimedAtCombatant, isPower, rangeOf, sameArms, untried } from "./aims.js";

/**
 * The move that pointing at a token would propose, if any. A power in hand takes anyone. Otherwise a foe becomes the
 * target, of the same weapon or verb where that is possible.
 * @param {BoardState} state
 * @param {string} id
 * @param {string} [blow] The verb by which to explain to a player a foe who is out of reach.
 * @returns {Move | undefined}
 */
export function moveAgainst({ view, selected, moves, proposed, aiming, gm }, id, blow = undefined) {
  const [actor, target] = [view.combatants[selected ?? ""], view.combatants[id]];
  const held = aiming.held ? aiming.aim : null;
  if (!actor || moves.length === 0 || (actor.side === target.side && !(held && isPower(held)))) return undefined;
  if (proposed?.command.target === id) return proposed;
  const legal = moves.filter(({ command, refused }) => !refused && command.target === id);
  if (held) return legal.find(({ command }) => sameArms(command, held.command)) ?? aimedAtCombatant(held, target);

  const blows = legal.filter(({ command }) => command.do !== "support" && command.power === undefined);
  const listed =
    blows.find(({ command }) => sameArms(command, proposed?.command)) ??
    blows.find(({ command }) => command.do === proposed?.command.do) ??
    blows[0];
  if (listed || !blow || gm) return listed;
  const [longest] = aiming.aims.filter((aim) => !isPower(aim)).sort((one, other) => rangeOf(other) - rangeOf(one));
  if (longest) return aimedAtCombatant(longest, target);
  return untried({ do: blow, actor: actor.id, target: id }, `${titled(blow)} ${target.name}`);
}

/**
 * Pointing at a token makes him the target, or else selects him.
 * @param {BoardState} state
 * @param {BoardHost} host
 * @param {string} id
 * @param {string} [blow] As for `moveAgainst`.
 */
export function pointAtCombatant(state, host, id, blow = undefined) {
  const move = moveAgainst(state, id, blow);
  if (move) host.propose(move);
  else host.select(id);
}
