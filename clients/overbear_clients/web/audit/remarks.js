/**
 * The lawful ways in which a person, not the dice, bore on the fight.
 *
 * @import { Commit, Remark } from "./verdict.js"
 */

/** The GM's hand in running the table, by the type of a commit's first event. */
const NO_EDIT = [
  "Assigned",
  "Expelled",
  "Finished",
  "InitiativeRolled",
  "Offered",
  "Opened",
  "Published",
  "Reissued",
  "SeatReturned",
  "Started",
  "Unseated",
];

export class Remarks {
  /** @type {Remark[]} */
  found = [];
  #names = new Map([
    ["gm", "GM"],
    ["bot", "a bot"],
    ["server", "the server"],
  ]);

  /**
   * @param {Commit} commit
   * @param {number} round
   */
  follow(commit, round) {
    const { seq, open, closed, shown } = commit;
    this.#learnNames(commit);
    const lines = (closed && shown?.events) ?? open.told ?? [];
    const { dice = [], typed = false, seat = "gm" } = closed ?? open;
    // A GM's .jsonl has no words for what the public was not told.
    const untold = closed && { ...closed.events[0], gm: closed.gms_hand, undone: closed.events[0].seq };
    const first = lines[0] ?? untold ?? {};
    const sentences = lines.filter(({ type }) => type !== "TurnStarted").map(({ text }) => text);
    const story = sentences.join(" ") || `Out of the public's sight: ${closed?.command.do ?? "a roll"}.`;
    const faces = dice.map(([sides, face]) => `d${sides}: ${face}`).join(", ");

    const who = this.#names.get(seat) ?? seat;
    const remark = (/** @type {string} */ kind, /** @type {string} */ text) =>
      this.found.push({ kind, seq, time: open.time, who, text, round });
    if (typed) remark("typed dice", `${story} (${faces})`);
    else if (dice.length > 0 && (first.type ?? "Rolled") === "Rolled") remark("extra draw", story);
    if (first.type === "Undone") remark("undo", `Takes back commit ${first.undone}.`);
    else if (first.type === "Rechained") remark("new chain", story);
    else if (first.gm && !NO_EDIT.includes(first.type)) remark("GM edit", story);
  }

  /** @param {Commit} commit */
  #learnNames({ closed, shown }) {
    const [event] = closed?.events ?? [];
    if (event?.type === "Seated") this.#names.set(event.seat, String(event.name));
    for (const { op, path, value } of shown?.patch ?? []) {
      const [, seat] = /^\/seats\/(p\d+)$/.exec(path) ?? [];
      if (seat && op === "add") this.#names.set(seat, String(/** @type {{name: string}} */ (value).name));
    }
  }
}
