/**
 * Who plays whom, as plain functions of a view.
 *
 * @import { Combatant, Role, View } from "./protocol.js"
 */

/**
 * A spectator or a referee, who has no seat and no controls.
 * @param {Role} role
 */
export function onlyWatches(role) {
  return role === "spectator" || role === "referee";
}

/** @param {Combatant} combatant */
export function isAlive({ conditions }) {
  return !conditions.includes("dead");
}

/**
 * @param {View} view
 * @param {string | null} seat
 */
export function playedBy({ combatants }, seat) {
  return Object.values(combatants).filter((combatant) => combatant.seat === seat);
}

/**
 * Those whom a player could pick and play.
 * @param {View} view
 */
export function freeCombatants({ combatants }) {
  return Object.values(combatants).filter((each) => each.offered && !each.seat && !each.hidden && isAlive(each));
}
