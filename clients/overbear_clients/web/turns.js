/** @import { Role, View } from "./protocol.js" */

/**
 * A name for the turn that the fight is in, to which a move, its button and its dice belong.
 * @param {View} view
 */
export function turnKey({ status, round, turn }) {
  return `${status} ${round} ${turn}`;
}

/**
 * Whether this seat can act for a combatant now.
 * @param {View} view
 * @param {string | null} id
 */
export function canAct({ choices }, id) {
  return Boolean(choices[id ?? ""]?.length);
}

/**
 * This seat's own combatants who can act now. The GM may act for anyone, but is not waited on for them.
 * @param {View} view
 * @param {Role} role
 */
export function readyCombatants(view, role) {
  const ids = Object.keys(view.choices).filter((id) => canAct(view, id));
  return role === "gm" ? ids.filter((id) => !view.combatants[id]?.seat) : ids;
}
