/**
 * @import { FightStream } from "../net/fight.js"
 * @import { RuleSet, Update } from "../protocol.js"
 */
import { readStored, writeStored } from "../net/storage.js";
import { LogIndex } from "../scene/log-index.js";
import { Storyteller } from "../scene/story.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** A glance at another tab is no absence. */
const SHORTEST_MS = 120_000;
const MOST_TOLD = 200;
const EVERYTHING = { combatant: "", round: "", kind: "" };
/** What nobody has missed by missing it. Talk has a mark of its own. */
const NO_NEWS = ["Said", "Rolled", "Seated", "Unseated", "DeviceNoted", "Reissued", "Offered", "PortraitChanged"];

/**
 * What happened since this seat last had the table on its screen, told from the history that it may see.
 * The offer stays, through reloads too, until it is read or dismissed, or he moves.
 */
export class Absence {
  element = html("div");
  /** @type {{after: number, upTo: number} | null} The commits that were missed. */
  #missed = null;
  /** @type {{seq: number, time: number} | null} The last look, while the page has yet to catch up with it. */
  #left;
  /** @type {Update[] | null} */
  #told = null;
  #isWaking = false;
  #key;
  #fight;
  #ruleSet;
  #playFrom;

  /**
   * @param {FightStream} fight
   * @param {RuleSet | null} ruleSet
   * @param {(seq: number) => void} playFrom
   */
  constructor(fight, ruleSet, playFrom) {
    this.#fight = fight;
    this.#ruleSet = ruleSet;
    this.#playFrom = playFrom;
    this.#key = `${fight.id}/looked/${fight.seat}`;
    const [seq, time, after, upTo] = (readStored(this.#key) ?? "").split(" ").map(Number);
    this.#left = time ? { seq, time } : null;
    if (after && upTo <= fight.seq) this.#missed = { after, upTo };
    addEventListener("visibilitychange", () => (document.hidden ? this.#leave() : this.#return()), true);
    addEventListener("pagehide", () => this.#leave());
  }

  /**
   * Keeps up with the fight.
   * @param {Update | null} [update] One that has just come.
   */
  follow(update = null) {
    const { connection, seq, seat, view } = this.#fight;
    const mover = view.combatants[update?.events.find(({ gm }) => !gm)?.who ?? ""];
    if (mover?.seat === seat && !mover.stand_in) this.dismiss();
    if (document.hidden || this.#isWaking) return;
    if (connection.state !== "open") return this.#leave();
    if (this.#left && this.#left.seq < seq && Date.now() - this.#left.time >= SHORTEST_MS) {
      this.#missed = { after: this.#missed?.after ?? this.#left.seq, upTo: seq };
      this.#told = null;
    }
    this.#left = null;
    this.#remember();
    render(this.element, this.#draw());
  }

  dismiss() {
    if (!this.#missed) return;
    [this.#missed, this.#told] = [null, null];
    this.#remember();
    render(this.element, null);
  }

  /** A phone that wakes takes its dead socket for open. Once a request is answered, it has what it missed. */
  async #return() {
    this.#isWaking = true;
    await this.#fight.request("ping").catch(() => null);
    this.#isWaking = false;
    this.follow();
  }

  #leave() {
    this.#left ??= { seq: this.#fight.seq, time: Date.now() };
    this.#remember();
  }

  #remember() {
    const { seq, time } = this.#left ?? { seq: this.#fight.seq, time: Date.now() };
    writeStored(this.#key, [seq, time, ...Object.values(this.#missed ?? {})].join(" "));
  }

  #draw() {
    const { updates } = this.#fight;
    if (!this.#missed || updates.length < this.#missed.upTo) return null;
    const { after, upTo } = this.#missed;
    if (!this.#told) {
      const index = new LogIndex(updates);
      index.catchUp();
      this.#told = index.latest(EVERYTHING, upTo, Infinity, after).filter(({ seq }) => !index.isUndone(seq, upTo));
    }
    const told = this.#told;
    const news = told.filter(({ events }) => {
      // The GM sent the party in himself, from the campaign's page.
      const isOwnDoing = this.#fight.role === "gm" && events.some(({ type }) => type === "PartyArrived");
      return !isOwnDoing && events.some(({ type }) => !NO_NEWS.includes(type));
    });
    if (news.length === 0) return null;
    return html(
      "div",
      { class: "caution nudge absence" },
      html("p", {}, `${counted(news.length, "thing")} happened while you were away.`),
      html(
        "div",
        { class: "row" },
        button("Catch up", () => this.#open(told, after), { class: "small" }),
        button("Dismiss", () => this.dismiss(), { class: "small quiet" }),
      ),
    );
  }

  /**
   * @param {Update[]} told
   * @param {number} after
   */
  #open(told, after) {
    const storyteller = new Storyteller(this.#fight.view, this.#ruleSet);
    const earlier = told.length - MOST_TOLD;
    const entries = told.slice(-MOST_TOLD).map((update) => storyteller.entry(update, false));
    const play = () => {
      dialog.close();
      this.#playFrom(after);
    };
    const dialog = openDialog("While you were away", [
      html("div", {}, button("Play it back on the board", play)),
      earlier > 0 && html("p", { class: "soft" }, `The log and the playback have the ${earlier} before these.`),
      html("ol", { class: "missed" }, entries),
    ]);
    dialog.addEventListener("close", () => this.dismiss());
  }
}
