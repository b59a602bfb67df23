/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Log } from "../scene/log.js"
 * @typedef {{seq: number, speaker: string, whisper: boolean}} Message
 */
import { readStored, writeStored } from "../net/storage.js";
import { StruckTalk } from "../scene/struck-talk.js";
import { button } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";

const TALK = ["Said", "Rolled"];

/**
 * A mark for talk that has not been on the screen, which leads to it. A whisper is read once its own line has
 * been in sight, and other talk once the newest entry has.
 */
export class UnreadMark {
  element = html("div", { class: "unread" });
  /** @type {Message[]} Oldest first. */
  #unread = [];
  /** The latest commit that has been searched for talk. */
  #searched;
  #struck = new StruckTalk();
  #frame = 0;
  #key;
  #fight;
  #log;

  /**
   * @param {FightStream} fight
   * @param {Log} log
   */
  constructor(fight, log) {
    this.#fight = fight;
    this.#log = log;
    this.#key = `${fight.id}/read/${fight.seat ?? "spectator"}`;
    this.#searched = Math.min(Number(readStored(this.#key) ?? Infinity), fight.seq);
    this.#remember();
    // Neither a scroll nor a dialog's closing bubbles.
    for (const type of ["scroll", "close", "resize", "visibilitychange"]) {
      addEventListener(type, () => this.#lookSoon(), { capture: true, passive: true });
    }
  }

  /** Keeps up with the fight. */
  follow() {
    const { updates, view, seat } = this.#fight;
    const ownName = seat === "gm" ? "GM" : view.seats[seat ?? ""]?.name;
    for (const update of updates.slice(this.#searched)) {
      const { seq, events } = update;
      this.#struck.note(update);
      if (events[0]?.struck) this.#keep((message) => !this.#struck.covers(updates[message.seq - 1]));
      const talk = events.find(({ type, speaker }) => TALK.includes(type) && speaker !== ownName);
      if (talk) this.#unread.push({ seq, speaker: talk.speaker ?? "", whisper: talk.secret === true && !talk.side });
      this.#searched = seq;
    }
    this.#lookSoon();
  }

  /** Waits for the page to be laid out, which a tab in the background never is. */
  #lookSoon() {
    if (this.#frame || this.#unread.length === 0) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const log = this.#log;
      const isUpToDate = log.isFollowing && isInSight(log.entry());
      this.#keep(({ seq, whisper }) => !(whisper ? isInSight(log.entry(seq)) : isUpToDate));
    });
  }

  /** @param {(message: Message) => boolean} isUnread */
  #keep(isUnread) {
    const before = this.#unread.length;
    this.#unread = this.#unread.filter(isUnread);
    if (this.#unread.length < before) this.#remember();
    render(this.element, this.#draw());
  }

  #remember() {
    const [oldest] = this.#unread;
    writeStored(this.#key, `${oldest ? oldest.seq - 1 : this.#searched}`);
  }

  #draw() {
    const whisper = this.#unread.find(({ whisper }) => whisper);
    const next = whisper ?? this.#unread[0];
    if (!next) return null;
    const words = whisper
      ? html("span", {}, "A whisper from ", isolated(whisper.speaker))
      : counted(this.#unread.length, "new message");
    const read = () => {
      this.#log.reveal(next.seq);
      this.#keep((message) => message !== next && (next.whisper || message.whisper));
    };
    return button([icon("talk"), words], read, { class: whisper ? "small primary" : "small" });
  }
}

/**
 * Whether an entry's first line is on the screen, with nothing over it.
 * @param {Element | null} entry
 */
function isInSight(entry) {
  if (!entry) return false;
  const { left, top, height } = entry.getBoundingClientRect();
  return entry.contains(document.elementFromPoint(left + 16, top + Math.min(16, height / 2)));
}
