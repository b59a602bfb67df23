/**
 * @import { FightEvent, Update } from "../protocol.js"
 * @typedef {{seq: number, speaker: string, asks: number}} Request A player's, to take back the commit `asks`.
 */

/** A commit that begins with one of these is talk or seating, which Undo passes over. */
const BEYOND_UNDO = new Set([
  "Assigned",
  "BotsStopped",
  "ChancesShown",
  "ColoursPicked",
  "Commented",
  "Created",
  "DeviceNoted",
  "Enrolled",
  "Expelled",
  "Finished",
  "GivenBack",
  "Offered",
  "Opened",
  "PartyArrived",
  "PortraitChanged",
  "Published",
  "Rechained",
  "Reissued",
  "Rolled",
  "Ruled",
  "Said",
  "SeatAsked",
  "SeatReturned",
  "Seated",
  "SeatsFollowed",
  "SideTaken",
  "SidesLinked",
  "StoodIn",
  "UndoAsked",
  "Unseated",
]);

/** The commits that Undo would take back one by one, and the requests for that. It reads each update once. */
export class StandingMoves {
  /** @type {Update[]} Oldest first. */
  moves = [];
  /** @type {Request[]} Those that no ruling has answered. */
  #requests = [];
  /** @type {readonly Update[]} */
  #updates = [];
  #read = 0;

  /**
   * @param {{updates: readonly Update[], seq: number}} fight
   * @returns {boolean} Whether the whole history has come.
   */
  catchUp({ updates, seq }) {
    if (updates !== this.#updates) [this.#updates, this.#read, this.moves, this.#requests] = [updates, 0, [], []];
    for (const update of updates.slice(this.#read)) this.#note(update);
    this.#read = updates.length;
    return updates.length >= seq;
  }

  /**
   * The requests whose move is among the last `depth`, each with that move and all those since, latest first.
   * @param {number} depth
   */
  requests(depth) {
    const recent = this.moves.slice(-depth).reverse();
    return this.#requests.flatMap((request) => {
      const moves = recent.slice(0, recent.findIndex(({ seq }) => seq === request.asks) + 1);
      return moves.length > 0 ? [{ ...request, moves }] : [];
    });
  }

  /** @param {Update} update */
  #note(update) {
    const { type, undone, speaker = "", asks } = /** @type {Partial<FightEvent>} */ (update.events[0] ?? {});
    // A commit that tells nothing, such as a change of colours, is no move either.
    if (!type) return;
    if (update.events.some((event) => event.type === "PartyArrived")) {
      [this.moves, this.#requests] = [[], []];
    } else if (undone !== undefined) {
      while ((this.moves.at(-1)?.seq ?? 0) >= undone) this.moves.pop();
    } else if (type === "UndoAsked") {
      const others = this.#requests.filter((request) => request.speaker !== speaker);
      this.#requests = [...others, { seq: update.seq, speaker, asks }];
    } else if (type === "Ruled") {
      this.#requests = [];
    } else if (!BEYOND_UNDO.has(type) || update.events.some((event) => event.type === "Started")) {
      // A start that ends a private set-up is told with the opening of the table first.
      this.moves.push(update);
    }
  }
}

/**
 * The sentence that names a commit.
 * @param {Update} update
 */
export function headline({ events }) {
  return (events.find(({ type }) => type === "Started") ?? events[0]).text;
}
