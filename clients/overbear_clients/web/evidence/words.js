/** What each kind of dispute means. */
export const DISPUTES = {
  rewritten: "This fight's history has changed: something that this browser saw is no longer in it.",
  replaced: "The server asked this browser to witness a roll, and then made another move in its place.",
  dropped: "The server left this browser's answer out of a roll that it witnessed, and does not say so.",
};

/** @param {number} time */
export function dateOf(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
