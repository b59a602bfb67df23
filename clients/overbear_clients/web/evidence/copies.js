/**
 * This browser's own copies of a fight's log.
 *
 * @typedef {{fight: string, seat: string, number: number, commits: number, time: number, log: Blob}} Copy
 */
import { readAll, transact } from "./database.js";

export const LARGEST_COPY = 32 * 2 ** 20;
const COPIES_A_SEAT = 4;

/**
 * Latest first.
 * @param {string[]} owner A fight, and perhaps a seat.
 * @returns {Promise<Copy[]>}
 */
export async function keptCopies(...owner) {
  return (await readAll("copies", ...owner)).sort((one, other) => other.time - one.time);
}

/**
 * A log takes the place of a copy only if it goes on from it, letter for letter. One that differs is kept beside it.
 * @param {string} fight
 * @param {string} seat
 * @param {string} text A .jsonl export.
 */
export async function keepCopy(fight, seat, text) {
  const [log, body, commits] = [new Blob([text]), commitsIn(text), text.trimEnd().split("\n").length - 1];
  if (!isLog(text) || log.size > LARGEST_COPY) return;
  const copies = await keptCopies(fight, seat);
  const bodies = await Promise.all(copies.map(async (copy) => commitsIn(await copy.log.text())));
  if (bodies.some((kept) => kept.startsWith(body))) return;
  const shorter = copies.find((_, index) => body.startsWith(bodies[index]));
  const number = shorter?.number ?? copies.length;
  if (number >= COPIES_A_SEAT) return;
  await transact("copies", "readwrite", (store) => {
    const current = store.get([fight, seat, number]);
    // Another tab may have been quicker.
    current.onsuccess = () =>
      current.result?.commits === shorter?.commits &&
      store.put({ fight, seat, number, commits, time: Date.now(), log });
    return current;
  });
}

/**
 * A proxy or a hotel's network may answer with a page of its own.
 * @param {string} text
 */
export function isLog(text) {
  return text.startsWith('{"log":"overbear"');
}

/** @param {string} text */
function commitsIn(text) {
  return text.slice(text.indexOf("\n") + 1);
}
