/**
 * @import { Aim } from "../boards/aims.js"
 * @import { Command, View } from "../protocol.js"
 */
import { aimedAtCombatant, sameArms } from "../boards/aims.js";

/** One combatant's weapons and powers in one turn, and which of them is in hand. */
export class Arsenal {
  /** @type {Aim[]} His sheet's, as the server lists them. */
  listed = [];
  /** @type {string[]} */
  outOfSight = [];
  /** @type {Command | undefined} Any command with the weapon or power that is in hand. */
  inHand;
  /** @type {Aim | null} The one that the reader picked himself. */
  picked = null;
  /** @type {{aim: Aim, used: () => void} | null} A power that the GM has typed. */
  unlisted = null;

  get aims() {
    return this.unlisted ? [...this.listed, this.unlisted.aim] : this.listed;
  }

  /** @param {string | null} verb */
  aimsOf(verb) {
    return this.aims.filter(({ command }) => command.do === verb);
  }

  /** @param {string | null} verb */
  aimOf(verb) {
    return this.aimsOf(verb).find(({ command }) => sameArms(command, this.inHand)) ?? null;
  }

  /**
   * The server lists no moves for the GM's own power, so here is one for everyone whom it might take.
   * @param {View} view
   */
  unlistedMoves({ combatants }) {
    const aim = this.unlisted?.aim;
    const present = Object.values(combatants).filter((each) => each.at !== null && !each.conditions.includes("fled"));
    return aim ? present.map((each) => aimedAtCombatant(aim, each)) : [];
  }
}
