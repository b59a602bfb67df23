/** @import { Board, BoardHost, BoardMaker } from "./board.js" */
import { hexBoard } from "./hex.js";
import { lineUpBoard } from "./line-up.js";

/**
 * Each rule set's board. Its styles are listed in index.css.
 * @type {Map<string, BoardMaker>}
 */
const BOARDS = new Map([
  ["hex", hexBoard],
]);

/**
 * @param {string} rules
 * @param {BoardHost} host
 * @returns {Board}
 */
export function makeBoard(rules, host) {
  return (BOARDS.get(rules) ?? lineUpBoard)(host);
}
