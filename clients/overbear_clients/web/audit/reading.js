/**
 * From an export's text to its lines.
 *
 * @typedef {{data: any, canonical: Map<string, string>, problem?: string}} Line One with a `problem` is empty.
 */
import { parseJson } from "../protocol.js";
import { canonicalMembers, RepeatedKey } from "./canonical.js";
import { Unreadable } from "./verdict.js";
import { quoted } from "./wording.js";

const PAGE_OPENING = '<script type="application/jsonl" id="log">';
const PAGE_CLOSING = "</script>";
const LARGEST_BYTES = 500 * 2 ** 20;
/** Stands for bytes that are not UTF-8. No text has half a surrogate pair. */
const UNDECODED = "\udc80";
const WIDE_MARKS = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/** @param {Blob} file */
export async function readText(file) {
  if (file.size > LARGEST_BYTES) throw new Unreadable("It is too large for a browser. Use `overbear audit`.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = WIDE_MARKS.get(bytes[0] * 256 + bytes[1]) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") throw new Unreadable("It begins as UTF-16 text, and does not go on as that.");
    return new TextDecoder().decode(bytes).replaceAll("\ufffd", UNDECODED);
  }
}

/**
 * The header and the commits of a .jsonl or .html export. Throws `Unreadable`.
 * @param {string} text
 */
export function logLines(text) {
  let lines = linesOf(text);
  if (lines.length === 0) throw new Unreadable("It is empty.");
  if (lines[0].startsWith("<")) {
    const start = lines.findIndex((line) => line.endsWith(PAGE_OPENING)) + 1;
    const end = lines.findIndex((line, index) => index >= start && line.startsWith(PAGE_CLOSING));
    lines = start > 0 ? lines.slice(start, end < 0 ? undefined : end) : [];
  }
  if (!lines.slice(0, 2).some(belongsInALog)) {
    throw new Unreadable("It is not an Overbear log. Export the fight as .jsonl or .html.");
  }
  return lines;
}

/**
 * Those that are not blank.
 * @param {string} text
 */
export function linesOf(text) {
  return text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
}

/** @param {string} line */
function belongsInALog(line) {
  try {
    const data = JSON.parse(line);
    return data.log === "overbear" || ("prev" in data && "open" in data);
  } catch {
    return false;
  }
}

/**
 * @param {string} line
 * @returns {Line}
 */
export function parseLine(line) {
  const garbled = (/** @type {string} */ problem) => ({ data: {}, canonical: new Map(), problem });
  if (/\p{Surrogate}/u.test(line)) {
    return garbled("is not UTF-8 text, so the file may have been saved in another encoding");
  }
  try {
    const data = parseJson(line);
    return line.startsWith("{") ? { data, canonical: canonicalMembers(line) } : garbled("is not a JSON object");
  } catch (error) {
    const isRepeat = error instanceof RepeatedKey;
    return garbled(isRepeat ? `has the key ${quoted(error.message)} twice` : "is not one whole line of JSON");
  }
}
