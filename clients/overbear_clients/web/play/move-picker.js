/**
 * @import { Aim, Aiming, WholeOdds } from "../boards/aims.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { Command, Move, RuleSet, Verb, View } from "../protocol.js"
 */
import { isPower, isUntried, sameArms } from "../boards/aims.js";
import { canAct, turnKey } from "../turns.js";
import { reasonOf, toast } from "../ui/notices.js";
import { Arsenal } from "./arsenal.js";
import { OneOffModifier } from "./modifier.js";
import { alliesNow, amendedAmong, sameAllies, sameMove, withAllies } from "./move-variants.js";
import { byPromise, goodBlows, harmsAlly, obviousMove } from "./suggestions.js";

/**
 * One combatant's moves, and the one proposed with its odds. They belong to him and to one turn: when either
 * changes, nothing of them is left.
 */
export class MovePicker {
  /** @type {Move[]} */
  moves = [];
  /** @type {Record<string, Verb & {form?: string}>} In the order to show them, with those that have no move now. */
  verbs = {};
  /** @type {string | null} */
  verb = null;
  /** @type {Move | null} One of `moves`, a copy with more in its command, or an untried one. */
  proposed = null;
  /** @type {WholeOdds | null} */
  odds = null;
  /** @type {string | null} Why the proposed move, with its allies, cannot be made. */
  objection = null;
  /** @type {Promise<void> | null} While `moves` are out of date. */
  loading = null;
  arsenal = new Arsenal();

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
  /** @type {Move | null} An untried move that the reader has pointed at, until the server has judged it. */
  #onTrial = null;

  /**
   * @param {FightStream} fight
   * @param {RuleSet | null} ruleSet
   * @param {() => void} changed
   */
  constructor(fight, ruleSet, changed) {
    this.#fight = fight;
    this.#changed = changed;
    this.modifier = new OneOffModifier(fight, ruleSet, () => this.#show(this.proposed));
  }

  get actor() {
    return this.#fight.view.combatants[this.#actor ?? ""];
  }

  /** The ally whom he has offered to help, until that one has acted. */
  get supported() {
    const id = this.moves.find(({ standing }) => standing)?.command.target;
    return id === undefined ? undefined : this.#fight.view.combatants[id];
  }

  /** @returns {Aiming} */
  get aiming() {
    const { aims, outOfSight, picked } = this.arsenal;
    const aim = this.arsenal.aimOf(this.verb);
    const held = aim !== null && this.#byHand && (isPower(aim) || sameArms(aim.command, picked?.command));
    return { aims, aim, held, outOfSight };
  }

  /** The moves of the chosen verb, with the weapon or power in hand. */
  get offered() {
    const [moves, aim] = [this.movesOf(this.verb), this.arsenal.aimOf(this.verb)];
    return aim ? moves.filter(({ command }) => sameArms(command, aim.command)) : moves;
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
      this.arsenal = new Arsenal();
      this.#forgetChoice();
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
    [this.#byHand, this.#onTrial, this.arsenal.picked] = [true, null, null];
    this.#takeUp(verb);
  }

  /** @param {Aim} aim */
  chooseAim(aim) {
    [this.#byHand, this.#onTrial, this.arsenal.picked] = [true, null, aim];
    this.#takeUp(aim.command.do, aim);
  }

  /**
   * Takes up a power that the GM has typed.
   * @param {Aim} aim
   * @param {() => void} used Called once it has been used.
   */
  chooseUnlisted(aim, used) {
    this.arsenal.unlisted = { aim, used };
    this.#list(this.moves.filter((move) => !isUntried(move)), this.verbs);
    this.chooseAim(aim);
  }

  /** @param {Move | null} move The reader's choice. An untried one that cannot be made changes nothing. */
  async propose(move) {
    this.#onTrial = move;
    if (move && isUntried(move) && !move.preview) {
      const [odds, objection] = await this.judge(move);
      if (this.#onTrial !== move) return;
      if (objection) return toast(objection);
      move = { ...move, preview: odds?.preview };
    }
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

  /**
   * A move has been sent, so what follows it may be suggested.
   * @param {Command} command
   * @returns {() => void} To be called if it is accepted, which spends what the GM typed for it.
   */
  noteSent(command) {
    const { unlisted } = this.arsenal;
    this.#forgetChoice();
    return () => {
      if (command.modifier) this.modifier.clear(command.actor);
      if (unlisted && sameArms(command, unlisted.aim.command)) unlisted.used();
    };
  }

  /** @param {Move} move */
  harmsAlly(move) {
    return harmsAlly(this.#fight.view, this.verbs, move);
  }

  /** @param {string | null} verb */
  movesOf(verb) {
    return byPromise(this.#fight.view, this.moves.filter(({ command }) => command.do === verb));
  }

  /**
   * The words of the move that has this command, if it is on show.
   * @param {Command} command
   */
  labelOf(command) {
    return [this.proposed, ...this.moves].find((move) => move?.command === command)?.label;
  }

  /**
   * A move's odds, or else why it cannot be made.
   * @param {Move} move
   * @returns {Promise<[WholeOdds | null, string | null]>}
   */
  judge(move) {
    return this.#fight.request("odds", { command: this.modifier.applyTo(move).command }).then(
      (answer) => [answer, null],
      (error) => [null, error.code === "limit" ? null : reasonOf(error)],
    );
  }

  #forgetChoice() {
    [this.#byHand, this.#pickedTarget, this.#onTrial, this.arsenal.picked] = [false, undefined, null, null];
  }

  /**
   * Takes up a verb, with its obvious move if it has one. A blow at an ally is never obvious.
   * @param {string} verb
   * @param {Aim} [aim] Without one, any of the verb's weapons will do, and its first power that can be used.
   */
  #takeUp(verb, aim) {
    const aims = this.arsenal.aimsOf(verb);
    const first = aims.find(({ refused }) => !refused) ?? aims[0];
    const only = aim ?? (first && isPower(first) ? first : undefined);
    const fair = this.movesOf(verb)
      .filter(({ command }) => !only || sameArms(command, only.command))
      .filter((move) => !this.harmsAlly(move) && !this.#givesAway(move));
    [this.verb, this.arsenal.inHand] = [verb, (only ?? first)?.command];
    this.#show(obviousMove(this.#fight.view, fair, this.proposed?.command.target));
  }

  /** @param {Move | null} chosen */
  #show(chosen) {
    const move = chosen && this.modifier.applyTo(chosen);
    if (!move || JSON.stringify(move.command) !== JSON.stringify(this.proposed?.command)) this.odds = null;
    this.proposed = move;
    this.objection = move?.refused ?? null;
    if (move) {
      [this.verb, this.arsenal.inHand] = [move.command.do, move.command];
      const hasOdds = move.chance !== undefined || move.allies || move.command.target || move.preview?.hazard;
      if (hasOdds || isUntried(move)) this.#loadOdds(move);
    }
    this.#changed();
  }

  /**
   * Whether someone in plain view would aim at a hidden combatant whom the reader has not picked.
   * @param {Move} move
   */
  #givesAway({ command: { target = "" } }) {
    const isHidden = Boolean(this.#fight.view.combatants[target]?.hidden);
    return isHidden && !this.actor?.hidden && target !== this.#pickedTarget;
  }

  /**
   * @param {Move[]} moves The server's.
   * @param {MovePicker["verbs"]} verbs
   */
  #list(moves, verbs) {
    this.moves = [...moves, ...this.arsenal.unlistedMoves(this.#fight.view)];
    this.verbs = this.arsenal.unlisted ? { ...verbs, use: { ...verbs.use, label: "Use", refused: undefined } } : verbs;
  }

  /** One request at a time, however fast the fight changes: an answer that is out of date is asked again. */
  async #loadMoves() {
    let amended = null;
    const listed = this.moves;
    do {
      const [view, actor] = [this.#fight.view, this.#actor];
      const answer = await this.#fight.request("moves", { actor }).catch(() => ({}));
      if (view === this.#fight.view && actor === this.#actor) {
        const { moves = [], verbs = {}, aims = [], out_of_sight: outOfSight = [] } = answer;
        const { proposed } = this;
        amended = proposed && isUntried(proposed) ? null : amendedAmong(proposed, this.moves, moves);
        Object.assign(this.arsenal, { listed: aims, outOfSight });
        this.#list(moves, verbs);
        break;
      }
    } while (this.#mayHaveMoves);
    this.loading = null;
    if (amended && !this.#givesAway(amended)) this.#show(amended);
    else this.#proposeAgain(listed);
  }

  /**
   * Keeps what the reader chose. A suggestion stays only while it is still a good one.
   * @param {Move[]} listed The moves that he chose from.
   */
  #proposeAgain(listed = this.moves) {
    const before = this.proposed;
    const same = before && this.moves.find((move) => sameMove(move, before));
    if (this.#byHand && this.verbs[this.verb ?? ""]) {
      if (before && isUntried(before)) return this.#show({ ...before });
      if (!same || !before || this.#givesAway(same)) return this.#show(null);
      const allies = String(same.allies) === String(before.allies) && alliesNow(before, listed, same);
      const regrouped = allies && withAllies(same, allies);
      return this.#show(regrouped && !sameAllies(same, regrouped) ? regrouped : same);
    }
    this.#forgetChoice();
    const { view } = this.#fight;
    const won = view.victor !== null && !view.pending;
    const legal = this.supported || won ? [] : this.moves.filter((move) => !move.refused && !this.#givesAway(move));
    const blows = goodBlows(view, legal);
    if (blows.length > 0) return this.#show(blows.find((move) => move === same) ?? blows[0]);
    const other = legal.find(({ command }) => !command.target && !this.verbs[command.do]?.last_resort);
    if (other) return this.#takeUp(other.command.do);
    this.verb = null;
    this.#show(null);
  }

  /** @param {Move} move */
  async #loadOdds(move) {
    const [odds, objection] = await this.judge(move);
    if (this.proposed !== move) return;
    Object.assign(this, { odds, objection });
    if (isUntried(move)) this.proposed = { ...move, preview: odds?.preview };
    this.#changed();
  }
}
