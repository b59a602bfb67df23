/**
 * Replay, the report and the audit, at a live table.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Display } from "../play/display.js"
 * @import { MenuItem } from "../play/menu.js"
 */
import { auditAddress } from "../evidence/address.js";
import { openReport } from "../report/report.js";
import { onlyWatches } from "../seats.js";
import { button, iconButton } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { AddressedMoment, openMomentLink, spectatorLink } from "./moment-link.js";
import { Playback } from "./playback.js";
import { openWhatIf } from "./what-if.js";

/** Those who play get the replay when they ask for it. Those with nothing else to do always have it. */
export class LookBack {
  #fight;
  #display;
  #playback;
  #asked = false;
  #roundShown = 0;
  #addressed = new AddressedMoment("search");
  #linked = this.#addressed.read();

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
      this.#addressed.write(moment && moment.seq);
      if (!moment) this.#playback.element.hidden = !this.#asked && !this.#alwaysOpen;
      this.#draw();
    });
    this.element = this.#playback.element;
  }

  /** @returns {MenuItem[]} */
  get menu() {
    const section = "Look back";
    return [
      { section, label: "Rewind and replay", run: () => this.#open() },
      { section, label: "Report: damage, hit points and luck", run: () => this.#report() },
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
    if (updates.length < seq) {
      if (playback.timeline.updates !== updates) playback.element.hidden = playback.seq === null;
      return this.#draw();
    }
    this.#asked ||= this.#linked !== null;
    playback.element.hidden = !this.#asked && !this.#alwaysOpen && playback.seq === null;
    if (playback.element.hidden) return;
    playback.follow(updates);
    if (this.#linked !== null) this.#goToLinked(this.#linked);
    this.#draw();
  }

  /**
   * Plays what followed a moment, and then puts the replay away again.
   * @param {number} seq
   */
  playFrom(seq) {
    this.#playback.element.hidden = false;
    this.#playback.follow(this.#fight.updates);
    this.#playback.playFrom(seq);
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
    const { role, view } = this.#fight;
    const over = view.status === "finished";
    const rewound = this.aside(false) !== undefined;
    this.#playback.element.classList.toggle("rewound", rewound);
    render(
      this.#playback.extras,
      over && button("Report", () => this.#report(), { "data-key": "report" }),
      role === "gm" && button("What if?", () => this.#whatIf(), { "data-key": "what-if" }),
      iconButton("link", "Link to this moment", () => this.#link(), { "data-key": "link" }),
      rewound || !this.#alwaysOpen
        ? button(over ? "To the end" : "Back to live", () => this.#close(), { class: "primary", "data-key": "live" })
        : this.#drawState(),
    );
  }

  #drawState() {
    const { view, connection, storeAway } = this.#fight;
    if (view.status === "finished") return html("span", { class: "replay-state" }, "Finished");
    if (connection.state !== "open" || storeAway) return html("span", { class: "replay-state" }, "Offline");
    return html("span", { class: "replay-state replay-live" }, "Live");
  }

  #report() {
    openReport(this.#fight.request("report").then(({ report }) => report));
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
