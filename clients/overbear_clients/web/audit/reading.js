/**
 * From an export's text to its lines.
 *
 * @typedef {{data: any, canonical: Map<string, string>}} Line
 */
import { parseJson } from "../protocol.js";
import { canonicalMembers, RepeatedKey } from "./canonical.js";
import { Fault, Unreadable } from "./verdict.js";

const PAGE_OPENING = '<script type="application/jsonl" id="log">';
const PAGE_CLOSING = "</script>";
const LARGEST_BYTES = 500 * 2 ** 20;
const WIDE_MARKS = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/** @param {Blob} file */
export async function readText(file) {
  if (file.size > LARGEST_BYTES) throw new Unreadable("It is too large for a browser. Use `overbear audit`.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(WIDE_MARKS.get(bytes[0] * 256 + bytes[1]) ?? "utf-8").decode(bytes);
}

/**
 * The header and the commits of a .jsonl or .html export. Throws `Unreadable`.
 * @param {string} text
 */
export function logLines(text) {
  let lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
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
 * Throws `Fault`.
 * @param {string} line
 * @param {number} seq
 * @returns {Line}
 */
export function parseLine(line, seq) {
  if (!line.startsWith("{")) throw new Fault(seq, "is not a JSON object");
  try {
    return { data: parseJson(line), canonical: canonicalMembers(line) };
  } catch (error) {
    if (error instanceof RepeatedKey)
      throw new Fault(seq, `has the key '${error.message.slice(0, 60)}' twice`);
    throw new Fault(seq, "is not one whole line of JSON");
  }
}
