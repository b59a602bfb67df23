/**
 * @import { Session } from "../net/stream.js"
 * @import { Command, Move, Odds, View } from "../protocol.js"
 */
import { reasonOf, toast } from "../ui/notices.js";
import { sendWithTypedDice } from "./typed-dice.js";

/** What this seat is about to do: the selected combatant, his moves, and the one proposed with its odds. */
export class Hand {
  /** @type {string | null} */
  selected = null;
  /** @type {Move[]} */
  moves = [];
  /** @type {string | null} */
  verb = null;
  /** @type {Move | null} */
  proposed = null;
  /** @type {Odds | null} */
  odds = null;
  /** @type {string | null} Why the proposed move, with its allies, cannot be made. */
  objection = null;
  /** From sending a command until the moves after it are known, so that a double click acts once. */
  busy = false;
  typesDice = false;

  #session;
  #changed;
  /** @type {View | null} */
  #view = null;
  /** @type {Promise<void> | null} */
  #loading = null;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
  }

  get mayTypeDice() {
    return this.#session.role === "gm" || this.#session.view.settings.player_dice;
  }

  /** This seat's own combatants who can act now. The GM may act for anyone, but is not waited on for them. */
  get ready() {
    const { view, role } = this.#session;
    const ids = Object.keys(view.choices).filter((id) => view.choices[id].length > 0);
    return role === "gm" ? ids.filter((id) => !view.combatants[id]?.seat) : ids;
  }

  /** Follows the session's view, moving the selection on to whoever should act next. */
  follow() {
    const [before, view] = [this.#view, this.#session.view];
    if (view === before) return;
    this.#view = view;
    const { ready } = this;
    const selected = this.selected ?? "";
    const spent = before?.choices[selected]?.length && !view.choices[selected]?.length;
    const newTurn =
      view.turn !== before?.turn || view.round !== before.round || view.pending !== before.pending;
    if (ready.length > 0 && (spent || !view.combatants[selected] || (newTurn && !ready.includes(selected)))) {
      this.#choose(
        ready.reduce((best, id) => (view.choices[id].length > view.choices[best].length ? id : best)),
      );
    } else if (!view.combatants[selected]) {
      this.#choose(
        Object.values(view.combatants).find(({ seat }) => seat && seat === this.#session.seat)?.id ?? null,
      );
    }
    this.#refreshMoves();
  }

  /** @param {string | null} id */
  select(id) {
    if (id === this.selected) return;
    this.#choose(id);
    this.#refreshMoves();
    this.#changed();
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

  /** @param {Move | null} move */
  propose(move) {
    if (JSON.stringify(move?.command) !== JSON.stringify(this.proposed?.command)) this.odds = null;
    this.proposed = move;
    this.verb = move?.command.do ?? this.verb;
    this.objection = move?.refused ?? null;
    if (move && (move.chance || move.allies || move.command.target)) this.#weigh(move);
    this.#changed();
  }

  /**
   * Sends a command, and shows any refusal.
   * @param {Command} command
   */
  async play(command) {
    const session = this.#session;
    const verbs = session.view.choices[command.actor ?? ""] ?? [];
    const isAction = verbs.includes(command.do) || command.do === "start";
    if (isAction && this.busy) return false;
    this.busy ||= isAction;
    this.#changed();
    try {
      const typed = this.typesDice && this.mayTypeDice && (isAction || command.do === "roll");
      const seen = command.do === "undo" ? session.seq : undefined;
      const ok = await (typed ? sendWithTypedDice(session, command) : session.command(command, { seen }));
      await this.#loading;
      return ok !== null;
    } catch (error) {
      toast(reasonOf(error));
      return false;
    } finally {
      if (isAction) this.busy = false;
      this.#changed();
    }
  }

  /** @param {string | null} id */
  #choose(id) {
    if (id === this.selected) return;
    this.selected = id;
    this.#forgetMoves();
  }

  /** @param {Move} move */
  #isHostile({ command: { actor = "", target = "" } }) {
    const { combatants } = this.#session.view;
    const foe = combatants[target];
    return foe !== undefined && foe.side !== combatants[actor]?.side && foe.health !== "down";
  }

  get #canAct() {
    return Boolean(this.#session.view.choices[this.selected ?? ""]?.length);
  }

  #refreshMoves() {
    if (!this.#canAct) this.#forgetMoves();
    else this.#loading ??= this.#loadMoves();
  }

  #forgetMoves() {
    Object.assign(this, { moves: [], verb: null, proposed: null, odds: null, objection: null });
  }

  /** One request at a time, however fast the fight changes: an answer that is out of date is asked again. */
  async #loadMoves() {
    do {
      const [view, actor] = [this.#session.view, this.selected];
      const { moves } = await this.#session.request("moves", { actor }).catch(() => ({ moves: [] }));
      if (view === this.#session.view && actor === this.selected) {
        this.moves = moves;
        break;
      }
    } while (this.#canAct);
    this.#loading = null;
    this.#proposeAgain();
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
  async #weigh(move) {
    /** @type {[Odds | null, string | null]} */
    const [odds, objection] = await this.#session.request("odds", { command: move.command }).then(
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
