/**
 * Reading a line of chat. The terminal's `chat.py` reads its commands in the same way.
 *
 * @import { Command } from "../protocol.js"
 */
import { isolatedText } from "../ui/words.js";

/** @type {[typed: string, meaning: string][]} */
export const CHAT_COMMANDS = [
  ["/r 2d6+1", "Roll dice. Alone, it rolls a d20. Also /roll."],
  ["/sr 2d6+1", "Roll for your eyes and the GM's. Also /gmroll."],
  ["/w Jo hello", "Whisper to a player, or to the GM, who sees every whisper. Also /whisper."],
  ["/side hello", "Talk to your own side, where players face players. The GM sees it too."],
  ["/say /text", "Say something that begins with a slash."],
];

/** Before a side's name, where the chosen listener would otherwise be a seat. */
export const TO_SIDE = "side:";

const ALIASES = new Map([
  ["roll", "r"],
  ["gmroll", "sr"],
  ["gr", "sr"],
  ["whisper", "w"],
  ["?", "help"],
]);
const LEADING_BLANKS = /^[\s\u200b\u200e\u200f\u2060]+/;
const ROLL_WITH_NO_SPACE = /^(gmroll|roll|gr|sr|r)((?:[\d+-]|[dw][\d%]).*)/;
const QUOTED = /^["'“„‘«「＂](.+?)["'”“’»」＂](?:\s+|$)(.*)$/s;

/**
 * What a line asks for. It throws the reason if that is unclear, for nothing unclear may go to everyone.
 * @param {string} line
 * @param {string} to The seat or side that is chosen beside the box, or nothing for everyone.
 * @param {Record<string, string>} names By seat, with those who have left.
 * @param {string} [ownSide]
 * @returns {Command | "help"}
 */
export function readChat(line, to, names, ownSide) {
  const [name, rest] = splitCommand(line) ?? ["say", line];
  switch (name) {
    case "say":
      if (!rest) throw new Error("Type what to say after /say.");
      if (to.startsWith(TO_SIDE)) return { do: "say", text: rest, side: to.slice(TO_SIDE.length) };
      return { do: "say", text: rest, to: to || undefined };
    case "side":
      if (!ownSide) throw new Error("You are on no side that has a chat of its own, so nothing was sent.");
      if (!rest) throw new Error("Type what to tell your side after /side.");
      return { do: "say", text: rest, side: ownSide };
    case "r":
    case "sr":
      return { do: "roll", dice: rest || "1d20", secret: name === "sr" || Boolean(to) };
    case "w":
      return { do: "say", ...splitWhisper(rest, names) };
    case "help":
      return "help";
    default:
      throw new Error(`There is no command /${isolatedText(name)}, so nothing was sent. /help lists them.`);
  }
}

/**
 * The command's name, and the rest as it was typed.
 * @param {string} line
 */
function splitCommand(line) {
  const [, head = "", rest = ""] = /^(\S+)\s*(.*)$/s.exec(line.replace(LEADING_BLANKS, "")) ?? [];
  const word = folded(head);
  if (!word.startsWith("/")) return null;
  const [, name = word.slice(1), dice = ""] = ROLL_WITH_NO_SPACE.exec(word.slice(1)) ?? [];
  return [ALIASES.get(name) ?? name, `${dice} ${rest}`.trim()];
}

/**
 * The longest name wins, and part of a name counts only in whole words.
 * @param {string} words
 * @param {Record<string, string>} names
 */
function splitWhisper(words, names) {
  const quoted = QUOTED.exec(words);
  const ends = [...words.matchAll(/\S+/g)].map(({ index, 0: word }) => index + word.length).reverse();
  const readings = quoted
    ? [[quoted[1], quoted[2]]]
    : ends.map((end) => [words.slice(0, end), words.slice(end).trim()]);
  const bare = (/** @type {string} */ name) => folded(name).replace(/[:,]+$/, "");
  const which = (/** @type {string[]} */ seats) =>
    new Error(`Which player? ${seats.map((seat) => isolatedText(names[seat])).join(", ")}.`);

  const seats = Object.keys(names);
  const known = seats.map((seat) => bare(names[seat]));
  for (const [typed, text] of readings) {
    const wanted = bare(typed);
    const exact = seats.filter((_, index) => known[index] === wanted);
    const found = exact.length > 0 ? exact : seats.filter((_, index) => known[index].startsWith(`${wanted} `));
    if (found.length > 1) throw which(found);
    if (found.length === 0) continue;
    if (!text) throw new Error(`Type what to tell ${isolatedText(names[found[0]])} after the name.`);
    return { to: found[0], text };
  }
  throw which(seats);
}

/**
 * Without the differences of case, spacing and full-width letters.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}
