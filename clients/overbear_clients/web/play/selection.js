/**
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 */
import { canAct, readyCombatants, turnKey } from "../turns.js";
import { Drafts } from "../ui/drafts.js";

/** The combatant whose sheet, moves and tools are on show, and what has been typed for each combatant. */
export class CombatantSelection {
  /** @type {string | null} */
  id = null;
  #fight;
  #drafts;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {FightStream} fight
   * @param {() => void} changed A draft has changed.
   */
  constructor(fight, changed) {
    this.#fight = fight;
    this.#drafts = new Drafts(changed, `${fight.id}/drafts/${fight.seat}`);
  }

  /** The selected combatant's. */
  get drafts() {
    return this.#drafts.of(this.id ?? "");
  }

  /**
   * Moves on to whoever should act next, but never from under a draft.
   * @param {boolean} toolHeld A tool of the board is about to act on whoever is selected.
   */
  follow(toolHeld) {
    const [before, { view, role, seat }] = [this.#view, this.#fight];
    if (view === before) return;
    this.#view = view;
    this.#drafts.discard((id) => !view.combatants[id]);
    const gone = !view.combatants[this.id ?? ""];
    const aboutToType = document.activeElement?.matches(".action-panel input:not([type=checkbox])");
    if (!gone && (!this.drafts.isEmpty || aboutToType || toolHeld)) return;

    const ready = readyCombatants(view, role);
    const spent = before && canAct(before, this.id) && !canAct(view, this.id);
    const newTurn = !before || turnKey(view) !== turnKey(before) || view.pending !== before.pending;
    if (ready.length > 0 && (gone || spent || (newTurn && !ready.includes(this.id ?? "")))) {
      this.id = ready.reduce((best, id) => (view.choices[id].length > view.choices[best].length ? id : best));
    } else if (gone) {
      this.id = Object.values(view.combatants).find((each) => each.seat && each.seat === seat)?.id ?? null;
    }
  }
}
