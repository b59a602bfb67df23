/** A campaign's file: its own log, and then each fight's under a line that names it. */
import { linesOf } from "./reading.js";
import { Unreadable } from "./verdict.js";

const DIVIDER = '{"part":';

/** @param {string} text */
export function isCampaignLog(text) {
  return text.slice(0, 128).includes('"overbear-campaign"');
}

/**
 * Throws `Unreadable`.
 * @param {string} text
 */
export function partsOf(text) {
  /** @type {string[]} */
  const own = [];
  /** @type {{id: string, lines: string[]}[]} */
  const fights = [];
  for (const line of linesOf(text)) {
    if (line.startsWith(DIVIDER)) fights.push({ id: fightNamedBy(line), lines: [] });
    else (fights.at(-1)?.lines ?? own).push(line);
  }
  return { own, fights: fights.filter(({ lines }) => lines.length > 0) };
}

/** @param {string} divider */
function fightNamedBy(divider) {
  try {
    const { part, fight, ...rest } = JSON.parse(divider);
    if (part === "fight" && typeof fight === "string" && Object.keys(rest).length === 0) return fight;
  } catch {
    // It is refused below, like any other that names no fight.
  }
  throw new Unreadable("A line that should name one of its fights is garbled.");
}
