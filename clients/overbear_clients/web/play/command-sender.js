/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Command, View } from "../protocol.js"
 * @import { MovePicker } from "./move-picker.js"
 * @typedef {(command: Command, label?: string) => Promise<boolean>} Send Shows any refusal. True if the command
 *   was accepted. `label` names it while it waits, if its verb and its combatant will not do.
 * @typedef {{key: string, label: string, slow: boolean, cancel: () => void}} Waiting A command with no answer yet.
 */
import { randomId, Refused } from "../net/connection.js";
import { readStored, writeStored } from "../net/storage.js";
import { reasonOf, toast } from "../ui/notices.js";
import { isolatedText, titled } from "../ui/words.js";
import { OwnCommits } from "./own-commits.js";
import { withTypedDice } from "./typed-dice.js";

/** A command with no answer after this long is shown as waiting, even on a socket that seems sound. */
const SLOW_MS = 2000;
/** Saying or rolling the same thing twice is no slip. */
const TALK = ["say", "roll"];
/** The commands that roll dice and are no move. */
const ROLLS = ["roll", "save", "morale"];
/** The moves that `choices` never names. */
const UNNAMED_MOVES = ["start", "end_turn", "improvise"];

/**
 * The way to the server for every control that is not in a form with its own place for a refusal. A command
 * is sent once however often its control is pressed meanwhile, and a move is sent with the turn that it is for.
 */
export class CommandSender {
  /** From sending a move until the moves after it are known, since those on show are spent. */
  busy = false;
  #fight;
  #picker;
  #changed;
  #typesDice;
  /** @type {Set<string>} The commands under way, as JSON. */
  #underWay = new Set();
  /** @type {Set<Waiting>} */
  #waiting = new Set();

  /**
   * @param {FightStream} fight
   * @param {Pick<MovePicker, "loading" | "labelOf" | "noteSent">} picker
   * @param {() => void} changed
   */
  constructor(fight, picker, changed) {
    this.#fight = fight;
    this.#picker = picker;
    this.#changed = changed;
    this.ownCommits = new OwnCommits(fight);
    this.#typesDice = readStored(this.#diceKey) === "own";
  }

  get mayTypeDice() {
    return this.#fight.role === "gm" || this.#fight.view.settings.player_dice;
  }

  get typesDice() {
    return this.#typesDice;
  }

  set typesDice(typed) {
    this.#typesDice = typed;
    writeStored(this.#diceKey, typed ? "own" : null);
    this.#changed();
  }

  get #diceKey() {
    return `${this.#fight.id}/dice/${this.#fight.seat}`;
  }

  /** The commands whose answer is not about to come. */
  get waiting() {
    const held = this.#fight.connection.state !== "open" || this.#fight.storeAway;
    return [...this.#waiting].filter(({ slow }) => slow || held);
  }

  /** @type {Send} */
  send = (command, label) =>
    this.submit(command, label).catch((error) => {
      toast(reasonOf(error));
      return false;
    });

  /** @type {Send} The same for a form, which shows a refusal itself: so this throws it. */
  submit = async (command, label = this.#labelOf(command)) => {
    const isMove = this.#picker.labelOf(command) !== undefined || belongsToTurn(this.#fight.view, command);
    const same = TALK.includes(command.do) ? randomId() : JSON.stringify(command);
    if ((isMove && this.busy) || this.#underWay.has(same)) return false;
    this.#underWay.add(same);
    this.busy ||= isMove;
    const noteMade = isMove ? this.#picker.noteSent(command) : null;
    try {
      const ok = await this.#deliver(command, label, isMove);
      if (ok && this.#fight.role === "player" && !TALK.includes(command.do)) this.ownCommits.add(ok.seq);
      if (ok) noteMade?.();
      await this.#picker.loading;
      return ok !== null;
    } catch (error) {
      const dropped = isMove && error instanceof Refused && error.code === "stale";
      throw dropped ? new Error(`That turn is over, so “${isolatedText(label)}” was dropped.`) : error;
    } finally {
      this.#underWay.delete(same);
      if (isMove) this.busy = false;
      this.#changed();
    }
  };

  /** @param {Command} command */
  #labelOf(command) {
    const name = this.#fight.view.combatants[command.actor ?? ""]?.name;
    const move = this.#picker.labelOf(command);
    if (move) return `${name}: ${move}`;
    if (command.do === "end_turn" && !name) return "Next side";
    return command.do === "say" ? "Your message" : [titled(command.do), name].filter(Boolean).join(" ");
  }

  /**
   * @param {Command} command
   * @param {string} label
   * @param {boolean} isMove
   * @returns {Promise<{seq: number} | null>} Null if the player gave up.
   */
  #deliver(command, label, isMove) {
    const { view, seq } = this.#fight;
    /** @type {{turn?: [number, string | null], seen?: number}} What it was made for, however late it is sent. */
    const bounds = isMove ? { turn: [view.round, view.turn] } : command.do === "undo" ? { seen: seq } : {};
    const canceller = new AbortController();
    const cancel = () => canceller.abort();
    const attempt = (/** @type {number[] | undefined} */ rolls) =>
      this.#listed(label, cancel, this.#fight.command(command, { rolls, ...bounds }, canceller.signal));
    const typed = this.typesDice && this.mayTypeDice && (isMove || ROLLS.includes(command.do));
    return typed ? withTypedDice(label, attempt, cancel) : attempt(undefined);
  }

  /**
   * Lists a request among those that wait, until it is answered or cancelled.
   * @param {string} label
   * @param {() => void} cancel
   * @param {Promise<{seq: number}>} request
   */
  async #listed(label, cancel, request) {
    const waiting = { key: randomId(), label, slow: false, cancel };
    const timer = setTimeout(() => {
      waiting.slow = true;
      this.#changed();
    }, SLOW_MS);
    this.#waiting.add(waiting);
    this.#changed();
    try {
      return await request;
    } finally {
      clearTimeout(timer);
      if (this.#waiting.delete(waiting) && waiting.slow) this.#changed();
    }
  }
}

/**
 * Whether a command is a move of this turn. Talk and the GM's tools mean the same in any.
 * @param {View} view
 * @param {Command} command
 */
function belongsToTurn({ choices }, { do: verb, actor = "" }) {
  return UNNAMED_MOVES.includes(verb) || (choices[actor] ?? []).includes(verb);
}
