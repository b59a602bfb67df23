/** @import { Declared } from "./protocol.js" */
import { isolatedText } from "./ui/words.js";

/**
 * To follow "The GM declared".
 * @param {Declared} declared
 */
export function declaredWords({ victor, forfeited }) {
  const win = victor && `a win for ${isolatedText(victor)}`;
  if (forfeited) return `a forfeit by ${isolatedText(forfeited)}${win ? `, and ${win}` : ""}`;
  return win ?? "a draw";
}
