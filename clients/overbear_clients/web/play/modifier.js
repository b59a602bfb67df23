/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Move } from "../protocol.js"
 * @import { Description } from "../ui/description.js"
 */
import { turnKey } from "../turns.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";

/** The GM's modifier for one roll. It belongs to a combatant and a turn, and goes once it has been rolled with. */
export class OneOffModifier {
  #fight;
  #drafts;
  #fields;
  #verbs;

  /**
   * @param {FightStream} fight
   * @param {(Description & {modifiable?: string[]}) | null} ruleSet
   * @param {() => void} changed
   */
  constructor(fight, ruleSet, changed) {
    this.#fight = fight;
    this.#drafts = new Drafts(changed, `${fight.id}/modifier/${fight.seat}`);
    this.#fields = ruleSet?.forms?.modifier ?? [];
    this.#verbs = fight.role === "gm" ? (ruleSet?.modifiable ?? []) : [];
  }

  /**
   * The move with its actor's modifier as it now reads. A listed chance knows nothing of that.
   * @param {Move} move
   * @returns {Move}
   */
  applyTo(move) {
    const { modifier: before, ...command } = move.command;
    if (!this.#verbs.includes(command.do)) return move;
    const modifier = changedFields(this.#fields, this.#draftsOf(command.actor)).modifier || undefined;
    if (modifier === before) return move;
    return { ...move, chance: null, command: modifier ? { ...command, modifier } : command };
  }

  /**
   * Its box, if this move can take one.
   * @param {Move | null} move
   */
  draw(move) {
    const takesOne = move && this.#verbs.includes(move.command.do);
    return takesOne && drawFields(this.#fields, this.#draftsOf(move.command.actor));
  }

  /** @param {string | undefined} actor */
  clear(actor) {
    this.#draftsOf(actor).clear();
  }

  /** @param {string | undefined} actor */
  #draftsOf(actor = "") {
    const turn = turnKey(this.#fight.view);
    this.#drafts.discard((owner) => owner !== turn);
    return this.#drafts.of(turn).of(actor);
  }
}
