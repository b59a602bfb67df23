/**
 * Has the server read what the GM gives it. These are HTTP requests, since a bestiary is too large for a message.
 *
 * @import { FightStream } from "../net/fight.js"
 * @typedef {[heading: string, text: string, ...unknown[]]} Cell
 * @typedef {{place: string, cells: Cell[], is_stat_block?: boolean, source?: string}} Entry As it was given.
 * @typedef {{figure: string, message: string, is_question: boolean}} Problem
 * @typedef {Record<string, unknown>} Sheet
 *
 * @typedef {object} Reading What was understood of an entry. A bestiary's list has only the first two.
 * @property {Record<string, string>} figures As one would type them.
 * @property {Problem[]} problems
 * @property {Record<string, string>} guesses Why each of these figures is a guess.
 * @property {string[]} left_out Why each cell was, that could not be read and is not needed.
 * @property {boolean} can_roll
 * @property {Sheet[]} combatants
 *
 * @typedef {object} Opened
 * @property {boolean} is_bestiary
 * @property {Entry[]} entries
 * @property {Reading[]} readings
 * @property {string | null} unclear_ac An example, if the file does not say which way its AC counts.
 * @property {string | null} unclear_morale Likewise for the dice of its morale.
 * @property {string[]} ignored
 * @property {string[]} notes
 *
 * @typedef {{entry: Entry, mends: Record<string, string>, rolls: boolean}} Pick
 * @typedef {Record<string, string>} Answers What the GM says of a file. An empty one is not sent.
 */
import { fetchWithToken } from "../net/http.js";

/** The side that the server gives to those who have none. */
export const NO_SIDE = "?";
const MOST_MEGABYTES = 20;

/**
 * @param {FightStream} fight
 * @param {Blob} file
 * @param {Answers} answers
 * @returns {Promise<Opened>}
 */
export async function readFile(fight, file, answers) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`A file may be ${MOST_MEGABYTES} MB at most.`);
  return ask(fight, "roster", answers, file);
}

/**
 * @param {FightStream} fight
 * @returns {Promise<Opened>}
 */
export function readCommonFoes(fight) {
  return ask(fight, "roster/common", {});
}

/**
 * One that the fight's campaign keeps, as a list to pick from.
 * @param {FightStream} fight
 * @param {string} name
 * @returns {Promise<Opened>}
 */
export async function readBestiary(fight, name) {
  const { combatants } = await fight.request("bestiary", { name });
  return ask(fight, "roster", { is_bestiary: "true", descending_ac: "true" }, JSON.stringify(combatants));
}

/**
 * @param {FightStream} fight
 * @param {Pick[]} picks
 * @param {number} seed
 * @returns {Promise<Reading[]>}
 */
export async function readPicks(fight, picks, seed) {
  return (await ask(fight, "roster/picks", { seed: String(seed) }, JSON.stringify(picks))).readings;
}

/**
 * @param {FightStream} fight
 * @param {string} path
 * @param {Answers} answers
 * @param {BodyInit} [body]
 */
async function ask(fight, path, answers, body) {
  const query = new URLSearchParams(Object.entries(answers).filter(([, value]) => value));
  const unanswered = "The server is not answering, or the file has changed since you chose it. Try again.";
  const request = { method: body ? "POST" : "GET", body };
  const answer = await fetchWithToken(`${fight.id}/${path}?${query}`, fight.token, unanswered, request);
  return JSON.parse(await answer.text());
}
