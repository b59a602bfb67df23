/** @typedef {{fight: string, seat: string, name: string}} Visit */
import { parseJson } from "../protocol.js";
import { readStored, writeStored } from "./storage.js";

const VISITS_KEPT = 12;

/** @returns {Visit[]} The tables at which this browser has sat, latest first. */
export function recentVisits() {
  return parseJson(readStored("visits") ?? "[]");
}

/** @param {string} deleted A fight. */
export function forgetVisits(deleted) {
  writeStored("visits", JSON.stringify(recentVisits().filter(({ fight }) => fight !== deleted)));
}

/** @param {Visit} visit */
export function noteVisit(visit) {
  const others = recentVisits().filter(({ fight, seat }) => fight !== visit.fight || seat !== visit.seat);
  writeStored("visits", JSON.stringify([visit, ...others].slice(0, VISITS_KEPT)));
}

export function forgetVisitsAsGm() {
  writeStored("visits", JSON.stringify(recentVisits().filter(({ seat }) => seat !== "gm")));
}
