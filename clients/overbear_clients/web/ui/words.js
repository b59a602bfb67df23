/**
 * A name from the protocol as words: "end_turn" becomes "End turn".
 * @param {string} name
 */
export function titled(name) {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The value of a fraction such as "9/20", whose terms may be too long for a number.
 * @param {string} fraction
 */
export function valueOf(fraction) {
  const [above = "0", below = "1"] = fraction.split("/");
  return Number((BigInt(above) * 10n ** 15n) / BigInt(below)) / 1e15;
}

/**
 * A fraction as a whole percentage. Only what is certain is called 0% or 100%.
 * @param {string} fraction
 */
export function percent(fraction) {
  return wholePercent(valueOf(fraction), fraction === "0/1" || fraction === "1/1");
}

/**
 * @param {number} share
 * @param {boolean} [isCertain] Whether it may be called 0% or 100%.
 */
export function wholePercent(share, isCertain = share === 0 || share === 1) {
  const rounded = Math.round(100 * share);
  if (!isCertain && rounded === 0) return "<1%";
  return !isCertain && rounded === 100 ? ">99%" : `${rounded}%`;
}

/**
 * `isolated` for places that hold no elements: the title, an option, a label.
 * @param {string} text
 */
export function isolatedText(text) {
  return `\u2068${text}\u2069`;
}
