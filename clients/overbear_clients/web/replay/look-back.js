/**
 * Replay, the report and the audit, at a live table.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Display } from "../play/display.js"
 * @import { MenuItem } from "../play/menu.js"
 * @import { Update } from "../protocol.js"
 */
import { auditAddress } from "../evidence/address.js";
import { drawWhoSeesChances } from "../gm/chances.js";
import { readStored, writeStored } from "../net/storage.js";
import { IS_OVERLAY, REPLAY_ON_AIR } from "../play/overlay-link.js";
import { openReport } from "../report/report.js";
import { onlyWatches } from "../seats.js";
import { button, iconButton } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { ChancesGraph } from "./chances.js";
import { ChancesFeed } from "./chances-feed.js";
import { AddressedMoment, openMomentLink, spectatorLink } from "./moment-link.js";
import { Playback } from "./playback.js";
import { openWhatIf } from "./what-if.js";

/** How long an overlay's replay rests on its first moment, and on its last before it begins again. */
const OPENING_MS = 3000;
const CLOSING_MS = 8000;

/** Those who play get the replay when they ask for it. Those with nothing else to do always have it. */
export class LookBack {
  #fight;
  #display;
  #playback;
  #graph;
  #feed;
  #asked = false;
  #roundShown = 0;
  #addressed = new AddressedMoment("search");
  #linked = this.#addressed.read();
  /** Where the browser notes that this seat has been shown the end. */
  #seenKey;
  /** Whether the page is to open on a past moment that has not arrived yet. Until then it shows none. */
  isOpening;

  /**
   * @param {FightStream} fight
   * @param {Display} display
   */
  constructor(fight, display) {
    this.#fight = fight;
    this.#display = display;
    this.#playback = new Playback((moment) => {
      this.#roundShown = moment?.view.round ?? 0;
      if (moment) display.show({ ...moment, updates: this.#playback.timeline.updates });
      else display.showLive();
      if (!moment) this.#playback.element.hidden = !this.#asked && !this.#alwaysOpen;
      // A browser source that is reloaded must begin where its address says.
      if (!IS_OVERLAY) this.#addressed.write(moment && moment.seq);
      if (!moment && REPLAY_ON_AIR?.loops) setTimeout(() => this.#broadcast(), CLOSING_MS);
      this.#draw();
    });
    this.#graph = new ChancesGraph(this.#playback);
    this.#feed = new ChancesFeed(fight, () => this.#drawChances());
    this.element = this.#playback.element;
    this.offer = this.#playback.offer;
    this.#seenKey = `${fight.id}/seen-end/${fight.holder}`;
    const isOver = fight.view.status === "finished" && fight.view.round > 0;
    this.#playback.keepsSuspense = isOver && !IS_OVERLAY && fight.role !== "gm" && !readStored(this.#seenKey);
    this.isOpening = this.#playback.keepsSuspense || REPLAY_ON_AIR !== null;
  }

  /** @returns {MenuItem[]} */
  get menu() {
    const section = "Look back";
    const report = this.#playback.keepsSuspense ? "Report, which tells the result" : "Report: damage, hit points and luck";
    return [
      { section, label: "Rewind and replay", run: () => this.#open() },
      { section, label: report, run: () => this.#report() },
      { section, label: "What if?", run: () => this.#whatIf(), shown: this.#fight.role === "gm" },
      { section, label: "Check the dice", run: () => open(auditAddress(this.#fight), "_blank", "noopener") },
    ];
  }

  /**
   * What sets the moment on show apart from the present, if it is a past one.
   * @param {boolean} yourTurn At the live table.
   */
  aside(yourTurn) {
    const { view, seq } = this.#fight;
    const over = view.status === "finished";
    if (this.#playback.seq === null || (over && this.#playback.seq === seq)) return undefined;
    if (this.#playback.keepsSuspense || REPLAY_ON_AIR) return "Replay";
    if (over) return "Looking back; now finished";
    if (yourTurn) return "Looking back; now your turn";
    return view.round > this.#roundShown ? `Looking back; now round ${view.round}` : "Looking back";
  }

  get #alwaysOpen() {
    const { role, view } = this.#fight;
    return onlyWatches(role) || view.status === "finished";
  }

  /** Keeps up with the fight. */
  follow() {
    const { updates, seq } = this.#fight;
    const playback = this.#playback;
    if (updates.length < seq && !this.#canGoOnWith(updates)) {
      if (playback.timeline.updates !== updates) playback.element.hidden = playback.seq === null;
      return this.#draw();
    }
    this.#asked ||= this.#linked !== null;
    playback.element.hidden = !this.#asked && !this.#alwaysOpen && playback.seq === null;
    this.#feed.follow(!playback.element.hidden && !IS_OVERLAY);
    if (playback.element.hidden) return;
    playback.follow(updates, this.#fight);
    this.#drawChances();
    if (this.isOpening) this.#openAtStart();
    else if (this.#linked !== null) this.#goToLinked(this.#linked);
    this.#draw();
  }

  /**
   * Plays what followed a moment, and then puts the replay away again.
   * @param {number} seq
   */
  playFrom(seq) {
    this.#playback.element.hidden = false;
    this.#playback.follow(this.#fight.updates, this.#fight);
    this.#playback.playFrom(seq);
  }

  /**
   * A replay from the start need not wait for the rest of a long history.
   * @param {readonly Update[]} updates
   */
  #canGoOnWith(updates) {
    if (!this.#playback.keepsSuspense) return false;
    const wanted = this.#playback.seq ?? this.#linked;
    return wanted ? wanted <= updates.length : updates.some(({ events }) => events.some(({ round }) => round));
  }

  #openAtStart() {
    this.isOpening = false;
    if (REPLAY_ON_AIR) this.#broadcast();
    else this.#goToLinked(this.#linked ?? this.#playback.timeline.start ?? 1);
  }

  #broadcast() {
    this.#goToLinked(this.#addressed.read() ?? this.#playback.timeline.start ?? 1);
    setTimeout(() => this.#playback.play(REPLAY_ON_AIR?.speed), OPENING_MS);
  }

  /** @param {number} seq */
  #goToLinked(seq) {
    this.#linked = null;
    this.#playback.go(seq);
  }

  #open() {
    this.#asked = true;
    this.follow();
    if (this.#playback.element.hidden) toast("The story so far is still on its way.");
    this.#playback.element.querySelector("input")?.focus();
  }

  #close() {
    this.#asked = false;
    this.#playback.release();
    this.follow();
  }

  #draw() {
    if (this.isOpening) return;
    const { role, view } = this.#fight;
    const over = view.status === "finished";
    const rewound = this.aside(false) !== undefined;
    const { keepsSuspense } = this.#playback;
    if (over && !keepsSuspense && !IS_OVERLAY) writeStored(this.#seenKey, "yes");
    const onward = keepsSuspense ? "To the result" : over ? "To the end" : "Back to live";
    this.#playback.element.classList.toggle("rewound", rewound);
    render(
      this.#playback.extras,
      over && !keepsSuspense && button("Report", () => this.#report(), { "data-key": "report" }),
      role === "gm" && button("What if?", () => this.#whatIf(), { "data-key": "what-if" }),
      iconButton("link", "Link to this moment", () => this.#link(), { "data-key": "link" }),
      rewound || !this.#alwaysOpen
        ? button(onward, () => this.#close(), { class: keepsSuspense ? null : "primary", "data-key": "live" })
        : this.#drawState(),
    );
  }

  #drawChances() {
    const [fight, { chances }] = [this.#fight, this.#feed];
    this.#graph.show(chances, fight.view, chances && fight.role === "gm" && drawWhoSeesChances(fight, chances.withheld));
  }

  #drawState() {
    const { view, connection, storeAway } = this.#fight;
    if (view.status === "finished") return html("span", { class: "replay-state" }, "Finished");
    if (connection.state !== "open" || storeAway) return html("span", { class: "replay-state" }, "Offline");
    return html("span", { class: "replay-state replay-live" }, "Live");
  }

  #report() {
    const ask = (/** @type {"report" | "chances"} */ type) => this.#fight.request(type).then((ok) => ok[type]);
    openReport(ask("report"), ask("chances").catch(() => undefined));
  }

  #whatIf() {
    const { override } = this.#display;
    if (override && this.#playback.seq !== null) this.#playback.go(override.seq);
    const { seq, view } = override ?? this.#fight;
    openWhatIf(this.#fight, seq, view);
  }

  /** Nobody's own token goes into a link that is meant for passing on, but for the spectators'. */
  #link() {
    const fight = this.#fight;
    const query = `at=${this.#playback.position}`;
    if (fight.role === "player" || fight.role === "referee") {
      openMomentLink(new URL(`?${query}`, location.href).href, "It works for everyone who is at this table.");
    } else {
      openMomentLink(spectatorLink(fight, query), "Anyone with it can watch this fight, as a spectator.");
    }
  }
}
