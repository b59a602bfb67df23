/**
 * Foretells how the server will number namesakes (`decide/naming.py`), so that a form can show it beforehand.
 *
 * @import { View } from "../protocol.js"
 * @typedef {{id?: unknown, name?: unknown, hidden?: unknown}} Sheet
 */
import { isOpaque } from "./opaque-ids.js";

/** A name's limit, less room for a number. */
const STEM_LENGTH = 95;

/**
 * The name under which each would join now. Those in the open are numbered first, as if nobody were hidden.
 * @param {Sheet[]} sheets
 * @param {View} view
 */
export function namesOnJoining(sheets, { combatants }) {
  const names = sheets.map(({ name }) => String(name));
  const taken = new Set();
  /** @type {Map<string, number>} Each stem goes on from its last number. */
  const numbers = new Map();
  const firstFree = (/** @type {string} */ name) => {
    const stem = [...name.replace(/ \p{Nd}+$/u, "")].slice(0, STEM_LENGTH).join("");
    let number = numbers.get(asShown(stem)) ?? 1;
    while (taken.has(asShown(name))) name = `${stem} ${++number}`;
    numbers.set(asShown(stem), number);
    return name;
  };
  for (const hidden of [false, true]) {
    const isInPass = (/** @type {Sheet} */ each) => (each.hidden === true) === hidden;
    for (const { name } of Object.values(combatants).filter(isInPass)) taken.add(asShown(name));
    for (const [row, sheet] of sheets.entries()) {
      if (!isInPass(sheet)) continue;
      if (!sheet.id || isOpaque(String(sheet.id))) names[row] = firstFree(names[row]);
      taken.add(asShown(names[row]));
    }
  }
  return names;
}

/**
 * The same for names that differ only in case, spacing or how their letters are encoded.
 * @param {string} name
 */
function asShown(name) {
  return name.normalize("NFKC").toUpperCase().toLowerCase().trim().replace(/\s+/g, " ");
}
