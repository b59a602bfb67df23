/**
 * The canonical form of JSON that hashes are taken over. It is made from the text itself, because parsing
 * would hide a key that comes twice, and the difference between 2 and 2.0.
 */

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s"{}[\],:]+/g;

export class RepeatedKey extends Error {}

/**
 * The canonical form of each member of an object. Throws `RepeatedKey`.
 * @param {string} text Valid JSON for an object.
 */
export function canonicalMembers(text) {
  if (!text.startsWith("{")) throw new TypeError("Only an object has members.");
  return contentsOf(text).members();
}

/**
 * The canonical form of each item of a list. Throws `RepeatedKey`.
 * @param {string} text Valid JSON for a list.
 */
export function canonicalItems(text) {
  if (!text.startsWith("[")) throw new TypeError("Only a list has items.");
  return contentsOf(text).items();
}

/**
 * The canonical form of an object, from those of its members.
 * @param {Map<string, string>} members
 */
export function canonicalObject(members) {
  const sorted = [...members].sort(([one], [other]) => byCodePoint(one, other));
  return `{${sorted.map(([key, member]) => `${JSON.stringify(key)}:${member}`).join(",")}}`;
}

/**
 * Two readers of what follows the opening bracket.
 * @param {string} text
 */
function contentsOf(text) {
  const tokens = text.match(TOKEN) ?? [];
  let next = 1;

  const members = () => {
    /** @type {Map<string, string>} */
    const found = new Map();
    while (tokens[next] !== "}") {
      const key = JSON.parse(tokens[next++]);
      if (found.has(key)) throw new RepeatedKey(key);
      found.set(key, value());
    }
    next++;
    return found;
  };

  const items = () => {
    const found = [];
    while (tokens[next] !== "]") found.push(value());
    next++;
    return found;
  };

  /** @returns {string} */
  const value = () => {
    const token = tokens[next++];
    if (token === "{") return canonicalObject(members());
    return token === "[" ? `[${items().join(",")}]` : scalar(token);
  };

  return { members, items };
}

/** @param {string} token */
function scalar(token) {
  if (token.startsWith('"')) return token.includes("\\") ? JSON.stringify(JSON.parse(token)) : token;
  if (!/^-?\d+[.eE]/.test(token)) return token;
  const number = Number(token);
  return Number.isInteger(number) ? number.toFixed(1) : String(number);
}

/**
 * JavaScript's own order is by UTF-16, which puts emoji before some letters.
 * @param {string} one
 * @param {string} other
 */
function byCodePoint(one, other) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return (one.codePointAt(at) ?? -1) - (other.codePointAt(at) ?? -1);
}
