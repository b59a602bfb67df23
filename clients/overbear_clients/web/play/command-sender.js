/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Command } from "../protocol.js"
 * @typedef {(command: Command) => Promise<boolean>} Send Shows any refusal. True if the command was accepted.
 */
import { turnKey } from "../turns.js";
import { reasonOf, toast } from "../ui/notices.js";
import { withTypedDice } from "./typed-dice.js";

/** The way to the server for every control that is not in a form with its own place for a refusal. */
export class CommandSender {
  /** From sending a move until the moves after it are known, so that a double click acts once. */
  busy = false;
  typesDice = false;
  #fight;
  #movesListed;
  #changed;

  /**
   * @param {FightStream} fight
   * @param {() => Promise<void> | null} movesListed Settles once the moves on show are up to date.
   * @param {() => void} changed
   */
  constructor(fight, movesListed, changed) {
    this.#fight = fight;
    this.#movesListed = movesListed;
    this.#changed = changed;
  }

  get mayTypeDice() {
    return this.#fight.role === "gm" || this.#fight.view.settings.player_dice;
  }

  /** @type {Send} */
  send = async (command) => {
    const verbs = this.#fight.view.choices[command.actor ?? ""] ?? [];
    const isMove = verbs.includes(command.do) || command.do === "start";
    if (isMove && this.busy) return false;
    this.busy ||= isMove;
    this.#changed();
    try {
      const ok = await this.#deliver(command, isMove);
      await this.#movesListed();
      return ok !== null;
    } catch (error) {
      toast(reasonOf(error));
      return false;
    } finally {
      if (isMove) this.busy = false;
      this.#changed();
    }
  };

  /**
   * @param {Command} command
   * @param {boolean} isMove It belongs to the turn in which it was made.
   * @returns {Promise<object | null>} Null if the player gave up.
   */
  #deliver(command, isMove) {
    const fight = this.#fight;
    const turn = turnKey(fight.view);
    const attempt = async (/** @type {number[] | undefined} */ rolls) => {
      if (isMove && turnKey(fight.view) !== turn)
        throw new Error("That turn is over, so the move was not made.");
      return fight.command(command, { rolls, seen: command.do === "undo" ? fight.seq : undefined });
    };
    const typed = this.typesDice && this.mayTypeDice && (isMove || command.do === "roll");
    return typed ? withTypedDice(attempt) : attempt(undefined);
  }
}
