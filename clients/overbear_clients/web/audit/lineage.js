/**
 * An import carries a log on under another id, while its original may play on too. So one log can be the
 * history of several fights, and a receipt from each speaks only for the commits that it shares.
 *
 * @import { Header } from "./verdict.js"
 * @typedef {{fight: string, commits: number}} Share That fight's history is the log's first so many commits.
 */

const IMPORTED = "The dice start on a new chain (import).";

/**
 * The lines are not yet checked. An import from before the log named the new fight has no share.
 * @param {Header} header
 * @param {string[]} lines The header's, then each commit's.
 * @returns {Share[]}
 */
export function lineage({ fight, commits }, lines) {
  const imports = lines.flatMap((line, seq) => {
    const told = line.includes("Rechained") ? firstTold(line) : undefined;
    return told?.type === "Rechained" && (told.to || told.text === IMPORTED) ? [{ seq, to: told.to }] : [];
  });
  const ends = [...imports.map(({ seq }) => seq - 1), commits];
  return [fight, ...imports.map(({ to }) => to)].flatMap((id, index) =>
    typeof id === "string" ? [{ fight: id, commits: ends[index] }] : [],
  );
}

/** @param {string} line */
function firstTold(line) {
  try {
    return JSON.parse(line).open.told[0];
  } catch {
    return undefined; // The check will name that line when it comes to it.
  }
}
