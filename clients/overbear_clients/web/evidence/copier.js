/**
 * Keeps this browser's copy of the log up to date. An export is a job for the server, so it asks seldom.
 *
 * @import { FightStream } from "../net/fight.js"
 */
import { isLog, keepCopy, keptCopies, LARGEST_COPY } from "./copies.js";

/** How long after a commit the log is fetched. Chance adds up to half as much again, to spread a table out. */
const WAIT_MS = { finish: 500, round: 5000, other: 60_000 };
/** After a fetch it rests this long at least, and longer the larger the log. The finish does not wait for that. */
const REST_MS = 30_000;
const REST_BYTES_PER_MS = 10;

export class Copier {
  #dueAt = Infinity;
  #restsUntil = 0;
  #timer = 0;
  #fight;
  #seen;

  /** @param {FightStream} fight */
  constructor(fight) {
    this.#fight = fight;
    this.#seen = { hash: fight.hash, view: fight.view };
  }

  async begin() {
    const fight = this.#fight;
    fight.watch(() => this.#follow());
    const [copy] = await keptCopies(fight.id, fight.holder);
    if (copy?.commits !== fight.seq) this.#plan(fight.view.status === "finished" ? "finish" : "round");
  }

  #follow() {
    const [before, { hash, view }] = [this.#seen, this.#fight];
    this.#seen = { hash, view };
    if (view.status === "finished" && before.view.status !== "finished") this.#plan("finish");
    else if (hash !== before.hash) this.#plan(view.round === before.view.round ? "other" : "round");
  }

  /** @param {keyof typeof WAIT_MS} occasion */
  #plan(occasion) {
    const wanted = Date.now() + WAIT_MS[occasion] * (1 + Math.random() / 2);
    const dueAt = occasion === "finish" && this.#restsUntil < Infinity ? wanted : Math.max(wanted, this.#restsUntil);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), dueAt - Date.now());
  }

  async #refresh() {
    const { id, holder, token, connection, updates, seq, watchdog } = this.#fight;
    [this.#dueAt, this.#restsUntil] = [Infinity, Date.now() + REST_MS];
    if (connection.state === "ended") return;
    // On a slow link the story comes first.
    const text = connection.state === "open" && updates.length >= seq ? await fetchLog(id, token) : null;
    if (text === null) return this.#plan("round");
    this.#restsUntil = text.length > LARGEST_COPY ? Infinity : Date.now() + REST_MS + text.length / REST_BYTES_PER_MS;
    const lines = text.trimEnd().split("\n");
    const other = updates.slice(0, seq).find((update) => lines[update.seq]?.includes(update.hash) === false);
    if (other) watchdog.contradict({ ...other, time: Date.now() });
    await keepCopy(id, holder, text).catch(() => this.#plan("other"));
  }
}

/**
 * Null if it does not come.
 * @param {string} fight
 * @param {string} token
 */
async function fetchLog(fight, token) {
  const headers = { Authorization: `Bearer ${token}` };
  const text = await fetch(`${fight}/export.jsonl?pictures=no`, { headers, priority: "low" })
    .then((response) => response.text())
    .catch(() => "");
  return isLog(text) ? text : null;
}
