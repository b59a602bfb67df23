/**
 * The pictures that an export carries, a line each. An id is a digest, so each line checks itself.
 *
 * @typedef {{small: string, full: string}} Picture The address of each size.
 */
import { sha256 } from "./sha256.js";

export const ALTERED = "is followed by a picture that was altered or damaged";

const BEGINNING = /^\{[ \t]*"(image|salt|small|full)"/;

/**
 * Sorts a log's lines into its header and commits, and the rest.
 * @param {string[]} lines
 */
export function partedFromPictures(lines) {
  const isPicture = (/** @type {string} */ line, /** @type {number} */ index) => index > 1 && BEGINNING.test(line);
  return { log: lines.filter((line, index) => !isPicture(line, index)), pictures: lines.filter(isPicture) };
}

/**
 * The sound ones among a log's lines, by id.
 * @param {string[]} lines
 * @returns {Map<string, Picture>}
 */
export function picturesIn(lines) {
  return new Map(partedFromPictures(lines).pictures.flatMap((line) => checked(line) ?? []).map((each) => [each.id, each]));
}

/**
 * Null unless its digest holds.
 * @param {string} line
 * @returns {Picture & {id: string} | null}
 */
export function checked(line) {
  let data;
  try {
    data = JSON.parse(line);
  } catch {
    return null;
  }
  const { image, salt, small, full } = data;
  const isFormed = Object.keys(data).length === 4 && [salt, small, full].every((each) => typeof each === "string");
  if (!isFormed || image !== sha256(`${salt}|${small}|${full}`)) return null;
  return { id: image, small: `data:image/webp;base64,${small}`, full: `data:image/webp;base64,${full}` };
}
