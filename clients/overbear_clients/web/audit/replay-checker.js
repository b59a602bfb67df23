/**
 * Follows what a copy displays, and holds it against what the chain covers.
 *
 * @import { PatchOperation } from "../protocol.js"
 * @import { Die, Open, Shown } from "./fields.js"
 * @import { Line } from "./reading.js"
 * @import { Finding, Header } from "./verdict.js"
 * @typedef {{public?: any, gm?: any}} Views The views at one commit, as far as a copy gives them.
 */
import { applyPatch, keysOf } from "../patch.js";
import { checkSums } from "./arithmetic.js";
import { canonicalItems, canonicalMembers, canonicalObject } from "./canonical.js";
import { SHOWN } from "./fields.js";
import { sha256 } from "./sha256.js";
import { isObject } from "./shapes.js";
import { checkShown } from "./shown-checker.js";
import { Fault } from "./verdict.js";
import { counted, lowered } from "./wording.js";

const GMS_DISPLAY = ["told", "patch", "with_figures", "further_patch"];

export class ReplayChecker {
  /** The first commit that holds its display, as every later one then does. 0 while there is none. */
  coveredFrom = 0;
  #public = {};
  #own = {};
  #sums = 0;
  #header;

  /** @param {Header} header */
  constructor(header) {
    this.#header = header;
  }

  /** @returns {Views} */
  get views() {
    const { copy, shown } = this.#header;
    if (copy === "public") return { public: this.#own };
    return this.coveredFrom ? { public: this.#public, gm: this.#own } : { gm: shown ? this.#own : undefined };
  }

  /**
   * What it displays, if the copy says. Throws `Fault`.
   * @param {Line} line
   * @param {Open} open
   * @param {Die[]} [dice] Those of its closed part.
   * @returns {Shown | undefined}
   */
  follow(line, open, dice) {
    const { seq, closed = {} } = line.data;
    let display = line.data.shown;
    if (open.view) [this.coveredFrom, this.#public, this.#own] = [this.coveredFrom || seq, {}, {}];
    if (this.coveredFrom) {
      if (display !== undefined && !isAsRecorded(line)) {
        throw new Fault(seq, "is replayed otherwise than it was recorded");
      }
      display ??= displayOf(line);
      this.#public = patched(this.#public, open.patch);
    } else if (open.patch.length > 0 || display?.proof !== undefined || GMS_DISPLAY.some((name) => name in closed)) {
      throw new Fault(seq, "changes a view that no commit has given whole");
    }
    let sums = checkSums(seq, open.told);
    /** @type {Shown | undefined} */
    const shown = display === undefined ? undefined : SHOWN(display);
    if (shown?.events) {
      checkShown(seq, shown.events, open.told, dice);
      sums = checkSums(seq, shown.events);
    }
    if (shown) this.#own = patched(this.#own, shown.patch);
    this.#sums += sums;
    return shown;
  }

  /** @returns {Finding} */
  finding() {
    const from = this.coveredFrom;
    const replay = "A replay shows just what the log holds: every place, wound and die, and the victor.";
    return {
      proved: [
        from === 1 && replay,
        from > 1 && `From commit ${from} on, ${lowered(replay)}`,
        this.#sums > 0 && `The arithmetic holds in the ${counted(this.#sums, "total")} that this copy tells.`,
      ],
      notProved: [
        from !== 1 &&
          `That the board in a replay${from ? `, before commit ${from},` : ""} is the one that was played. ` +
            "Overbear's first release did not put it under the log's hashes.",
      ],
    };
  }
}

/** @param {Line} line Of a GM's copy that has no `shown`. */
function displayOf({ canonical }) {
  const [open, closed] = ["open", "closed"].map((part) => canonicalMembers(canonical.get(part) ?? "{}"));
  const events = gmsLines(open, closed);
  return { patch: JSON.parse(patchOf(open, closed)), events: events && JSON.parse(events) };
}

/**
 * What changed in the view of a copy with these parts. All three are in canonical text.
 * @param {Map<string, string>} open
 * @param {Map<string, string>} closed
 */
function patchOf(open, closed) {
  const [first, further] = [closed.get("patch") ?? open.get("patch") ?? "[]", closed.get("further_patch")];
  return further === undefined ? first : `[${[first, further].flatMap(canonicalItems).join(",")}]`;
}

/**
 * Likewise what the GM was told, if it is not just what the public was.
 * @param {Map<string, string>} open
 * @param {Map<string, string>} closed
 */
function gmsLines(open, closed) {
  if (closed.get("with_figures") !== "true") return closed.get("told");
  const events = canonicalItems(closed.get("events") ?? "[]").map(canonicalMembers);
  const lines = canonicalItems(open.get("told") ?? "[]").map(canonicalMembers);
  for (const line of lines) {
    let event = events.shift();
    while (event && event.get("type") !== line.get("type")) event = events.shift();
    if (event) takeFigures(line, event);
  }
  return `[${lines.map(canonicalObject).join(",")}]`;
}

/**
 * @param {Map<string, string>} line
 * @param {Map<string, string>} event
 */
function takeFigures(line, event) {
  const hp = event.get("hp");
  if (hp !== undefined) line.set("hp", hp);
  if (!line.has("rolls")) return;
  const named = ["roll", "chain"].flatMap((name) => event.get(name) ?? []);
  line.set("rolls", named.length > 0 ? `[${named.join(",")}]` : (event.get("rolls") ?? "[]"));
}

/**
 * Whether `shown` is just what the hashes cover. It compares canonical text, as the hashes do.
 * @param {Line} line
 */
function isAsRecorded({ data, canonical }) {
  const [open, closed, shown] = ["open", "closed", "shown"].map((part) =>
    canonicalMembers(canonical.get(part) ?? "{}"),
  );
  const proof = shown.get("proof");
  if (proof !== undefined && sha256(proof) !== data.seal) return false;
  const events = proof === undefined ? gmsLines(open, closed) : (canonicalMembers(proof).get("told") ?? "null");
  const due = { events, patch: patchOf(open, closed), proof };
  const members = Object.entries(due).flatMap(([name, value]) => (value === undefined ? [] : `"${name}":${value}`));
  return canonical.get("shown") === `{${members}}`;
}

/**
 * Throws unless each operation fits the view.
 * @param {any} view
 * @param {PatchOperation[]} patch
 */
export function patched(view, patch) {
  return patch.reduce((before, operation) => {
    const keys = keysOf(operation.path);
    const last = keys.pop();
    const parent = keys.reduce((node, key) => (isObject(node) ? node[key] : undefined), before);
    const { op, value } = operation;
    const fits = last !== undefined && isObject(parent) && (op === "add" || Object.hasOwn(parent, last));
    if (!fits || op === undefined || (op !== "remove" && value === undefined)) throw new TypeError(operation.path);
    return applyPatch(before, [operation]);
  }, view);
}
