/**
 * What can be checked of a GM's copy without the rules: that each commit's two parts agree.
 *
 * @import { Closed, Open } from "./fields.js"
 * @import { Line } from "./reading.js"
 */
import { canonicalMembers } from "./canonical.js";
import { sha256 } from "./sha256.js";
import { Fault } from "./verdict.js";

const REVISION = 1;
const TIME_ALONE = /^{"time":-?\d+}$/;
const NOTHING_SHOWN = '{"patch":[]}';

export class ClosedChecker {
  /** @type {Set<string>} */
  #ids = new Set();
  /** Everyone who has ever had a seat. Who still has one is the rules' business. */
  #players = new Set();

  /**
   * Throws `Fault`.
   * @param {Line} line
   * @param {Open} open
   * @param {Closed} closed
   */
  follow(line, open, closed) {
    const [{ seq }, id] = [line.data, JSON.stringify([closed.seat, closed.id])];
    if (this.#ids.has(id)) throw new Fault(seq, "repeats the id of an earlier command");
    this.#ids.add(id);
    if (!this.#partsAgree(open, closed)) {
      throw new Fault(seq, "gives other dice or another seat in its open part than in its closed");
    }
    if (open.witnessed && open.witnessed.command !== commandHash(line.canonical.get("closed") ?? "")) {
      throw new Fault(seq, "carries out another command than its witnesses were shown");
    }
    if (open.witnessed?.witnesses.some(({ seat }) => seat !== "gm" && !this.#players.has(seat))) {
      throw new Fault(seq, "has a witness who has no seat");
    }
    if (closed.revision !== REVISION) {
      throw new Fault(seq, `claims revision ${closed.revision} of the rules, which never existed`);
    }
    if (open.entropy !== undefined && open.entropy !== closed.id) {
      throw new Fault(seq, "stirs something other than its player's id into the dice");
    }
    for (const { type, seat } of closed.events) if (type === "Seated") this.#players.add(seat);
  }

  /**
   * A player is named unless his command is private, and anyone else if the public notices his.
   * @param {Open} open
   * @param {Closed} closed
   */
  #partsAgree(open, { seat, dice, typed, secrets_drawn }) {
    const inTheOpen = dice.flatMap(([sides, face, secret]) => (secret ? [] : [[sides, face]]));
    const isNoticed = open.told.length + inTheOpen.length > 0;
    const isNamed = this.#players.has(seat) ? open.entropy !== undefined : isNoticed;
    return (
      JSON.stringify(inTheOpen) === JSON.stringify(open.dice) &&
      open.seat === (isNamed ? seat : undefined) &&
      open.typed === (typed && inTheOpen.length > 0) &&
      !(typed && dice.length === 0) &&
      (!secrets_drawn || (open.typed && inTheOpen.length < dice.length))
    );
  }
}

/** @param {string} closed A closed part, as JSON. */
export function commandHash(closed) {
  const members = canonicalMembers(closed);
  return sha256(`[${["salt", "seat", "id", "command"].map((name) => members.get(name))}]`);
}

/**
 * Throws `Fault`.
 * @param {Line} line A sealed commit of a published copy.
 */
export function checkWhisper({ data, canonical }) {
  const showsNothing = (canonical.get("shown") ?? NOTHING_SHOWN) === NOTHING_SHOWN;
  if (!TIME_ALONE.test(canonical.get("open") ?? "") || !showsNothing) {
    throw new Fault(data.seq, "is sealed in a published copy, and is more than a whisper");
  }
}
