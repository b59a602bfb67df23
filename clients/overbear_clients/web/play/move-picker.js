/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Command, Move, Odds, Verb, View } from "../protocol.js"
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
  /** @type {Record<string, Verb>} In the order to show them, with those that have no move just now. */
  verbs = {};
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
  /** The verb or the proposal is the reader's own choice, so nothing is suggested in its place. */
  #byHand = false;
  /** @type {string | undefined} The target that the reader picked himself. A verb alone picks none. */
  #pickedTarget;

  /**
   * @param {FightStream} fight
   * @param {() => void} changed
   */
  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
  }

  get actor() {
    return this.#fight.view.combatants[this.#actor ?? ""];
  }

  /** The ally whom he has offered to help, until that one has acted. */
  get supported() {
    const id = this.moves.find(({ standing }) => standing)?.command.target;
    return id === undefined ? undefined : this.#fight.view.combatants[id];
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
    const idle = !canAct(view, actor);
    // What he may do out of turn is not asked again at every move of the others.
    const untouched = before?.combatants[actor ?? ""] === this.actor && before?.pending === view.pending;
    if (sameOwner && idle && !canAct(before, actor) && untouched) return;
    if (!sameOwner || idle) {
      Object.assign(this, { moves: [], verbs: {}, verb: null, proposed: null, odds: null, objection: null });
      [this.#byHand, this.#pickedTarget] = [false, undefined];
    }
    if (this.#mayHaveMoves) this.loading ??= this.#loadMoves();
  }

  get #mayHaveMoves() {
    const [{ view, role, seat }, actor] = [this.#fight, this.actor];
    if (!actor || view.status !== "playing") return false;
    const controlled = role === "gm" || (role === "player" && actor.seat === seat);
    return canAct(view, actor.id) || (controlled && actor.side !== view.turn);
  }

  /** @param {string} verb */
  chooseVerb(verb) {
    this.#byHand = true;
    this.#aim(verb);
  }

  /** @param {Move | null} move The reader's choice. */
  propose(move) {
    [this.#byHand, this.#pickedTarget] = [true, move?.command.target];
    this.#show(move);
  }

  /** Drops the reader's choice, for what would have been suggested without it. */
  suggest() {
    this.#byHand = false;
    this.#proposeAgain();
  }

  /**
   * Whether the reader has put this move on the large button himself.
   * @param {Move} move
   */
  isChosen({ command }) {
    return this.#byHand && JSON.stringify(command) === JSON.stringify(this.proposed?.command);
  }

  /** A move has been sent, so what follows it may be suggested. */
  noteSent() {
    [this.#byHand, this.#pickedTarget] = [false, undefined];
  }

  /** @param {Move} move */
  harmsAlly({ command: { do: verb, target = "" } }) {
    const victim = this.#fight.view.combatants[target];
    return victim !== undefined && victim.side === this.actor?.side && !this.verbs[verb]?.friendly;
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

  /**
   * Takes up a verb, with its obvious move if it has one. A blow at an ally is never obvious.
   * @param {string} verb
   */
  #aim(verb) {
    const target = this.proposed?.command.target;
    const fair = this.movesOf(verb).filter((move) => !this.harmsAlly(move) && !this.#givesAway(move));
    const legal = fair.filter(({ refused }) => !refused);
    const possible = legal.length > 0 ? legal : fair.filter(({ allies }) => allies?.length);
    const sameTarget = possible.find(({ command }) => target !== undefined && command.target === target);
    // There is a likeliest foe, but no likeliest place to go.
    const obvious = possible.length === 1 || possible[0]?.command.target !== undefined;
    this.verb = verb;
    this.#show(sameTarget ?? (obvious ? possible[0] : undefined) ?? null);
  }

  /** @param {Move | null} move */
  #show(move) {
    if (!move || JSON.stringify(move.command) !== JSON.stringify(this.proposed?.command)) this.odds = null;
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

  /**
   * Whether someone in plain view would aim at a hidden combatant whom the reader has not picked.
   * @param {Move} move
   */
  #givesAway({ command: { target = "" } }) {
    const isHidden = Boolean(this.#fight.view.combatants[target]?.hidden);
    return isHidden && !this.actor?.hidden && target !== this.#pickedTarget;
  }

  /** One request at a time, however fast the fight changes: an answer that is out of date is asked again. */
  async #loadMoves() {
    let amended = null;
    const listed = this.moves;
    do {
      const [view, actor] = [this.#fight.view, this.#actor];
      const { moves = [], verbs = {} } = await this.#fight.request("moves", { actor }).catch(() => ({}));
      if (view === this.#fight.view && actor === this.#actor) {
        amended = this.#amendedProposalAmong(moves);
        Object.assign(this, { moves, verbs });
        break;
      }
    } while (this.#mayHaveMoves);
    this.loading = null;
    if (amended && !this.#givesAway(amended)) this.#show(amended);
    else this.#proposeAgain(listed);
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

  /**
   * Keeps what the reader chose. A suggestion stays only while it is still a good one.
   * @param {Move[]} listed The moves that he chose from.
   */
  #proposeAgain(listed = this.moves) {
    const before = this.proposed;
    const same = before && this.moves.find((move) => sameMove(move, before));
    if (this.#byHand && this.verbs[this.verb ?? ""]) {
      if (!same || !before || this.#givesAway(same)) return this.#show(null);
      const allies = String(same.allies) === String(before.allies) && alliesNow(before, listed, same);
      const regrouped = allies && withAllies(same, allies);
      return this.#show(regrouped && !sameAllies(same, regrouped) ? regrouped : same);
    }
    [this.#byHand, this.#pickedTarget] = [false, undefined];
    const { view } = this.#fight;
    const won = view.victor !== null && !view.pending;
    const legal = this.supported || won ? [] : this.moves.filter((move) => !move.refused && !this.#givesAway(move));
    // On a closed sheet support does not show, but another's combatant is listed only if he gives it.
    const helps = (/** @type {string} */ id) => view.combatants[id]?.supports === this.#actor || !canAct(view, id);
    const blows = legal.filter(
      (move) => this.#isHostile(move) && !isHopeless(move) && (move.command.with ?? []).every(helps),
    );
    const together = blows.filter(({ command }) => command.with?.length);
    const best = together.length > 0 ? together : blows;
    const blow = best.find((move) => move === same) ?? best[0];
    if (blow) return this.#show(blow);
    const other = legal.find(({ command }) => !command.target && !this.verbs[command.do]?.last_resort);
    if (other) return this.#aim(other.command.do);
    this.verb = null;
    this.#show(null);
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

/**
 * The reader's ticks, with whoever has offered support since, and without whoever has withdrawn it.
 * @param {Move} proposed
 * @param {Move[]} listed The moves that it was chosen from.
 * @param {Move} now The same move, as it is listed now.
 */
function alliesNow(proposed, listed, now) {
  const ticked = proposed.command.with;
  const [was, is] = [listed.find((move) => sameMove(move, proposed)), now].map((move) => move?.command.with ?? []);
  const stays = (/** @type {string} */ id) => is.includes(id) || !was.includes(id);
  return ticked && [...new Set([...ticked.filter(stays), ...is.filter((id) => !was.includes(id))])];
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
