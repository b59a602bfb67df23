/**
 * The words on a token: its initials, which no other token shares, and its name, cut to fit under it.
 *
 * @import { Combatant, View } from "../protocol.js"
 */

/** In the drawing's units: the gap between the tokens of the next hexes to the left and right. */
const NAME_WIDTH = 46;
/** As `.token-name` has it. */
const NAME_FONT = "600 8px";

const segmenter = Intl.Segmenter && new Intl.Segmenter();
/** @type {CanvasRenderingContext2D | null | undefined} */
let ruler;
/** @type {{combatants?: View["combatants"], cast?: string, initials: Map<string, string>}} */
let latest = { initials: new Map() };

/**
 * "Caitlyn" is Ca, "Old Tom" is OT, and "Thug 12" is T12. Beside "Orc 1", "Orc archer 1" is OA1.
 * @param {Pick<Combatant, "id" | "name">} combatant
 * @param {View} view
 */
export function initialsOf({ id, name }, { combatants }) {
  if (combatants !== latest.combatants) {
    // The hidden choose last, so that the GM and the players see the same initials.
    const everyone = Object.values(combatants).sort((one, other) => Number(!!one.hidden) - Number(!!other.hidden));
    const cast = JSON.stringify(everyone.map((each) => [each.id, each.name]));
    latest = { combatants, cast, initials: cast === latest.cast ? latest.initials : handOut(everyone) };
  }
  return latest.initials.get(id) ?? letters(name)[0] ?? "?";
}

/**
 * As much of a name as fits between two tokens. A number at its end tells it from its fellows, and stays.
 * @param {string} name
 */
export function fittedName(name) {
  const { stem, number } = parts(name);
  const kept = letters(stem);
  let fitted = name;
  while (widthOf(fitted) > NAME_WIDTH && kept.length > 1) {
    kept.pop();
    fitted = `${kept.join("").trimEnd()}…${number}`;
  }
  return fitted;
}

/** @param {Combatant[]} everyone */
function handOut(everyone) {
  /** @type {Map<string, string>} What comes before the number, for all of one name. */
  const prefixes = new Map();
  const [takenPrefixes, taken] = [new Set(), new Set()];
  return new Map(
    everyone.map(({ id, name }) => {
      const { stem, number } = parts(name);
      if (!number) return [id, claim(pairs(stem), taken)];
      const prefix = prefixes.get(stem) ?? claim([letters(stem)[0] ?? "", ...pairs(stem)], takenPrefixes);
      prefixes.set(stem, prefix);
      return [id, claim([prefix + number], taken)];
    }),
  );
}

/**
 * Takes the first choice that is free, or else the first with letters added. Case tells nothing apart.
 * @param {string[]} choices
 * @param {Set<string>} taken
 */
function claim(choices, taken) {
  for (let count = 0; ; count++) {
    const choice = choices[count] ?? choices[0] + suffix(count - choices.length + 1);
    if (taken.has(choice.toLowerCase())) continue;
    taken.add(choice.toLowerCase());
    return choice;
  }
}

/**
 * b, c, and so on to z, and then ba.
 * @param {number} count
 */
function suffix(count) {
  return count.toString(26).replace(/./g, (digit) => (parseInt(digit, 26) + 10).toString(36));
}

/**
 * The first letter with each other that might stand for a name, the best first.
 * @param {string} name
 */
function pairs(name) {
  const [[first = "?", ...rest], ...words] = name.trim().split(/\s+/).map(letters);
  const seconds = [...words.map(([letter = ""]) => letter.toUpperCase()).reverse(), ...rest, ...words.flat()];
  return seconds.length > 0 ? seconds.map((second) => first + second) : [first];
}

/** @param {string} name */
function parts(name) {
  const [, stem = name, number = ""] = /^(.*\S)\s+(\d{1,3})$/.exec(name) ?? [];
  return { stem, number };
}

/** @param {string} text */
function letters(text) {
  return segmenter ? Array.from(segmenter.segment(text), ({ segment }) => segment) : [...text];
}

/** @param {string} text */
function widthOf(text) {
  if (ruler === undefined) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `${NAME_FONT} ${getComputedStyle(document.body).fontFamily}`;
  }
  return ruler?.measureText(text).width ?? 5 * text.length;
}
