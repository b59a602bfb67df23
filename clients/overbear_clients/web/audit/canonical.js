/**
 * The canonical form of JSON that hashes are taken over. It is made from the text itself, because parsing
 * would hide a key that comes twice, and the difference between 2 and 2.0.
 */

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s"{}[\],:]+/g;

export class RepeatedKey extends Error {}

/**
 * The canonical form of each member of an object. Throws `RepeatedKey`.
 * @param {string} text Valid JSON for an object.
 * @returns {Map<string, string>}
 */
export function canonicalMembers(text) {
  if (!text.startsWith("{")) throw new TypeError("Only an object has members.");
  const tokens = text.match(TOKEN) ?? [];
  let next = 1;

  const members = () => {
    const found = new Map();
    while (tokens[next] !== "}") {
      const key = JSON.parse(tokens[next++]);
      if (found.has(key)) throw new RepeatedKey(key);
      found.set(key, value());
    }
    next++;
    return found;
  };

  /** @returns {string} */
  const value = () => {
    const token = tokens[next++];
    if (token === "{") {
      const sorted = [...members()].sort(([one], [other]) => byCodePoint(one, other));
      return `{${sorted.map(([key, member]) => `${JSON.stringify(key)}:${member}`).join(",")}}`;
    }
    if (token !== "[") return scalar(token);
    const items = [];
    while (tokens[next] !== "]") items.push(value());
    next++;
    return `[${items.join(",")}]`;
  };

  return members();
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
