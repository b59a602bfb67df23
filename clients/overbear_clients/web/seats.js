/**
 * Who plays whom, as plain functions of a view.
 *
 * @import { FightStream } from "./net/fight.js"
 * @import { Combatant, Role, View } from "./protocol.js"
 */

/**
 * A spectator, a referee or a commentator, who has no part in the game.
 * @param {Role} role
 */
export function onlyWatches(role) {
  return role !== "gm" && role !== "player";
}

/**
 * A fight's view with its campaign's seats, if it has one. Only those tell who is asking for a seat back, and
 * only the fight under way is lent them all.
 * @param {FightStream} fight
 * @returns {View}
 */
export function withLastingSeats({ view, campaign }) {
  return campaign ? { ...view, seats: campaign.view.seats } : view;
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

/**
 * Those of them whom this player may pick. A side that has its own link keeps its combatants for its own players.
 * @param {View} view
 * @param {string | null} seat
 */
export function freeFor(view, seat) {
  const own = view.seats[seat ?? ""]?.side;
  return freeCombatants(view).filter(({ side }) => (own ? side === own : !view.side_links?.[side]));
}
