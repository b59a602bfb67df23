/**
 * What a rule set's picture must be. A board knows how to draw, and nothing of the rules: whatever can be
 * pointed at comes from `moves`. The action panel can play every move without it.
 *
 * @import { Combatant, Command, FightEvent, Move, View } from "../protocol.js"
 *
 * @typedef {object} BoardState
 * @property {View} view
 * @property {string | null} selected The combatant whose sheet and moves the panel shows.
 * @property {readonly Move[]} moves The selected combatant's, refused ones included. Empty while they load, when
 *   this seat cannot act for him, and in a replay.
 * @property {Move | null} proposed The move on the panel's main button: show what it would do.
 * @property {boolean} gm Whether the GM's tools may be used now.
 *
 * @typedef {object} BoardHost
 * @property {(id: string | null) => void} select
 * @property {(move: Move) => void} propose Puts a move on the main button, with its odds. It may be one of
 *   `moves`, or a copy of one with more in its command.
 * @property {(move: Move) => unknown} point Proposes a move, or makes it if the reader has already proposed it.
 * @property {(command: Command) => unknown} explain Tells the reader why a command is not among the moves.
 * @property {(command: Command) => Promise<boolean>} send Sends a command, asking for typed dice if they are
 *   in use, and shows any refusal. True if it was accepted.
 *
 * @typedef {object} Board
 * @property {HTMLElement} element Fills the space that it is given.
 * @property {(state: BoardState, events: readonly FightEvent[]) => void} draw Called on every change of state.
 *   `events` are those that have just happened, to animate; there are none after a jump or a click.
 * @property {HTMLElement} [controls] The board's own additions to the action panel.
 * @property {HTMLElement} [hint] How to use the tool that is held. It takes the caption's place unless it is empty.
 * @property {boolean} [holdsTool] Whether the GM has one of its tools in hand, so that the selection must stay.
 * @property {(combatant: Combatant) => string} [figure] The rule set's running figure, such as "3 AP", or nothing.
 *
 * @typedef {(host: BoardHost) => Board} BoardMaker
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

/**
 * The selected combatant's legal moves against `id`.
 * @param {BoardState} state
 * @param {string} id
 */
function movesAgainst({ moves }, id) {
  return moves.filter(
    ({ command, refused }) => !refused && command.target === id && command.do !== "support",
  );
}

/**
 * What pointing at a token means. A foe whom the selected combatant can act against becomes the target, keeping
 * the verb where that is possible. A player is told why another foe is out of reach. Anyone else is selected.
 * @param {BoardState} state
 * @param {BoardHost} host
 * @param {string} id
 * @param {string} [blow] The verb by which to explain a foe who is out of reach.
 */
export function pointAtCombatant(state, host, id, blow = undefined) {
  const { view, selected, proposed, gm } = state;
  const isFoe = selected !== null && view.combatants[selected]?.side !== view.combatants[id]?.side;
  const moves = isFoe ? movesAgainst(state, id) : [];
  const move = moves.find(({ command }) => command.do === proposed?.command.do) ?? moves[0];
  if (isFoe && proposed?.command.target === id) host.propose(proposed);
  else if (move) host.propose(move);
  else if (isFoe && blow && !gm && state.moves.length > 0) host.explain({ do: blow, actor: selected, target: id });
  else host.select(id);
}
