/**
 * @import { RuleSet } from "../protocol.js"
 * @import { Board, BoardHost, BoardMaker } from "./board.js"
 */
import { brawlBoard } from "./brawl.js";
import { hexBoard } from "./hex.js";
import { lineUpBoard } from "./line-up.js";
import { shoveBoard } from "./shove.js";

/**
 * Each rule set's board. Its styles are listed in index.css.
 * @type {Map<string, BoardMaker>}
 */
const BOARDS = new Map([
  ["hex", hexBoard],
  ["brawl", brawlBoard],
  ["shove", shoveBoard],
]);

/**
 * @param {string} rules
 * @param {BoardHost} host
 * @param {RuleSet | null} ruleSet
 * @returns {Board}
 */
export function makeBoard(rules, host, ruleSet) {
  return (BOARDS.get(rules) ?? lineUpBoard)(host, ruleSet);
}
