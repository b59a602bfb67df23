/**
 * @typedef {{fight: string, seat: string, name: string, campaign?: string}} Visit A campaign's own has its id as
 *   `fight` too.
 */
import { parseJson } from "../protocol.js";
import { readStored, writeStored } from "./storage.js";

const VISITS_KEPT = 12;

/** @returns {Visit[]} The tables at which this browser has sat, latest first. */
export function recentVisits() {
  return parseJson(readStored("visits") ?? "[]");
}

/** @param {string} deleted A fight or a campaign. */
export function forgetVisits(deleted) {
  const left = recentVisits().filter(({ fight, campaign }) => fight !== deleted && campaign !== deleted);
  writeStored("visits", JSON.stringify(left));
}

/**
 * Of a campaign's fights only the latest is kept, or they would push out every other table.
 * @param {Visit} visit
 */
export function noteVisit(visit) {
  const isSibling = (/** @type {Visit} */ other) =>
    other.campaign === visit.campaign && isInCampaign(other) && isInCampaign(visit);
  const isReplaced = (/** @type {Visit} */ other) => other.fight === visit.fight || isSibling(other);
  const others = recentVisits().filter((other) => other.seat !== visit.seat || !isReplaced(other));
  writeStored("visits", JSON.stringify([visit, ...others].slice(0, VISITS_KEPT)));
}

/**
 * Whether it was to one of a campaign's fights.
 * @param {Visit} visit
 */
export function isInCampaign({ fight, campaign }) {
  return campaign !== undefined && campaign !== fight;
}

export function forgetVisitsAsGm() {
  writeStored("visits", JSON.stringify(recentVisits().filter(({ seat }) => seat !== "gm")));
}
