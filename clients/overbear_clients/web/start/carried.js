/**
 * Survivors on their way from one fight to the start page, and from there into the next.
 *
 * @typedef {{rules: string, options: Record<string, unknown>, combatants: {name: string}[]}} Carried
 */
import { readStored, writeStored } from "../net/storage.js";
import { parseJson } from "../protocol.js";

/**
 * @param {Carried | null} carried
 * @returns {boolean} Whether the browser will remember them.
 */
export function carryOnward(carried) {
  return writeStored("carried", carried && JSON.stringify(carried));
}

/** @returns {Carried | null} */
export function carriedHere() {
  return parseJson(readStored("carried") ?? "null");
}
