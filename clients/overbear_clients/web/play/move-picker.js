/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Command, Move, Odds, View } from "../protocol.js"
 */
import { canAct, turnKey } from "../turns.js";
import { reasonOf } from "../ui/notices.js";

/**
 * One combatant's moves, and the one proposed with its odds. They belong to him and to one turn: when either
 * changes, nothing of them is left.
 */
export class MovePicker {
  /** @type {Move[]} */
  moves = [];
  /** @type {string | null} */
  verb = null;
  /** @type {Move | null} One of `moves`, or a copy with more in its command. */
  proposed = null;
  /** @type {Odds | null} */
  odds = null;
  /** @type {string | null} Why the proposed move, with its allies, cannot be made. */
  objection = null;
  /** @type {Promise<void> | null} While `moves` are out of date. */
  loading = null;

  #fight;
  #changed;
  /** @type {string | null} */
  #actor = null;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {FightStream} fight
   * @param {() => void} changed
   */
  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
  }

  /**
   * Keeps up with the fight and with the selection.
   * @param {string | null} actor
   */
  follow(actor) {
    const [before, { view }] = [this.#view, this.#fight];
    if (view === before && actor === this.#actor) return;
    const sameOwner = actor === this.#actor && before && turnKey(before) === turnKey(view);
    [this.#view, this.#actor] = [view, actor];
    if (!sameOwner || !canAct(view, actor)) {
      Object.assign(this, { moves: [], verb: null, proposed: null, odds: null, objection: null });
    }
    if (canAct(view, actor)) this.loading ??= this.#loadMoves();
  }

  /** @param {string} verb */
  chooseVerb(verb) {
    const target = this.proposed?.command.target;
    const legal = this.movesOf(verb).filter(({ refused }) => !refused);
    const sameTarget =
      target === undefined ? undefined : legal.find(({ command }) => command.target === target);
    // There is a likeliest foe, but no likeliest place to go.
    const obvious = legal.length === 1 || legal[0]?.command.target !== undefined;
    this.verb = verb;
    this.propose(sameTarget ?? (obvious ? legal[0] : undefined) ?? null);
  }

  /**
   * The moves of one verb, with those against foes first, and the hopeless last among them.
   * @param {string | null} verb
   */
  movesOf(verb) {
    const moves = this.moves.filter(({ command }) => command.do === verb);
    const promise = (/** @type {Move} */ move) => (this.#isHostile(move) ? (isHopeless(move) ? 1 : 2) : 0);
    return moves.sort((one, other) => promise(other) - promise(one));
  }

  /**
   * The words of the move that has this command, if it is on show.
   * @param {Command} command
   */
  labelOf(command) {
    return [this.proposed, ...this.moves].find((move) => move?.command === command)?.label;
  }

  /** @param {Move | null} move */
  propose(move) {
    if (JSON.stringify(move?.command) !== JSON.stringify(this.proposed?.command)) this.odds = null;
    this.proposed = move;
    this.verb = move?.command.do ?? this.verb;
    this.objection = move?.refused ?? null;
    if (move && (move.chance || move.allies || move.command.target)) this.#loadOdds(move);
    this.#changed();
  }

  /** @param {Move} move */
  #isHostile({ command: { actor = "", target = "" } }) {
    const { combatants } = this.#fight.view;
    const foe = combatants[target];
    return foe !== undefined && foe.side !== combatants[actor]?.side && foe.health !== "down";
  }

  /** One request at a time, however fast the fight changes: an answer that is out of date is asked again. */
  async #loadMoves() {
    let amended = null;
    do {
      const [view, actor] = [this.#fight.view, this.#actor];
      const { moves } = await this.#fight.request("moves", { actor }).catch(() => ({ moves: [] }));
      if (view === this.#fight.view && actor === this.#actor) {
        amended = this.#amendedProposalAmong(moves);
        this.moves = moves;
        break;
      }
    } while (canAct(this.#fight.view, this.#actor));
    this.loading = null;
    if (amended) this.propose(amended);
    else this.#proposeAgain();
  }

  /**
   * The proposal, if the reader has added to a move, as by naming its Impact, and that move is listed as it was.
   * @param {Move[]} moves The new list.
   * @returns {Move | null}
   */
  #amendedProposalAmong(moves) {
    const { proposed } = this;
    if (!proposed || this.moves.includes(proposed)) return null;
    // `#proposeAgain` sees to a legal move whose allies alone were changed.
    if (this.moves.some((move) => !move.refused && sameMove(move, proposed))) return null;
    const before = this.moves.find((move) => buildsOn(proposed, move));
    const now = before && moves.find((move) => sameMove(move, before));
    const asItWas = now && now.refused === before.refused && String(now.allies) === String(before.allies);
    return asItWas ? { ...proposed, preview: now.preview } : null;
  }

  /** Keeps the proposal if it still stands, and otherwise makes the likeliest one. */
  #proposeAgain() {
    const legal = this.moves.filter(({ refused }) => !refused);
    const before = this.proposed;
    const same = legal.find((move) => before && sameMove(move, before));
    if (same && before) {
      const allies = before.command.with?.filter((id) => same.allies?.includes(id));
      const unchanged = String(same.allies) === String(before.allies);
      return this.propose(
        unchanged && allies ? { ...same, command: { ...same.command, with: allies } } : same,
      );
    }
    const likeliest =
      legal.find((move) => this.#isHostile(move) && !isHopeless(move)) ??
      legal.find(({ command }) => command.do !== "end_turn" && command.target === undefined) ??
      legal.at(-1);
    this.proposed = null;
    if (likeliest) this.chooseVerb(likeliest.command.do);
    else this.propose(null);
  }

  /** @param {Move} move */
  async #loadOdds(move) {
    /** @type {[Odds | null, string | null]} */
    const [odds, objection] = await this.#fight.request("odds", { command: move.command }).then(
      (answer) => [answer, null],
      (error) => [null, error.code === "limit" ? null : reasonOf(error)],
    );
    if (this.proposed !== move) return;
    Object.assign(this, { odds, objection });
    this.#changed();
  }
}

/** @param {Move} move */
function isHopeless({ chance }) {
  return chance === "0/1";
}

/**
 * Whether two moves differ at most in their allies.
 * @param {Move} one
 * @param {Move} other
 */
export function sameMove(one, other) {
  const [first, second] = [one, other].map(({ command }) => JSON.stringify({ ...command, with: undefined }));
  return first === second;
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
