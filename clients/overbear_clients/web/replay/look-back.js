/**
 * Replay, the report and the audit, at a live table.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Display } from "../play/display.js"
 * @import { MenuItem } from "../play/menu.js"
 */
import { openReport } from "../report/report.js";
import { button, iconButton } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { linkedMoment, openMomentLink } from "./moment-link.js";
import { Playback } from "./playback.js";
import { openWhatIf } from "./what-if.js";

/** Those who play get the replay when they ask for it. Those with nothing else to do always have it. */
export class LookBack {
  #fight;
  #display;
  #playback;
  #asked = false;
  #linked = linkedMoment(new URLSearchParams(location.search));

  /**
   * @param {FightStream} fight
   * @param {Display} display
   */
  constructor(fight, display) {
    this.#fight = fight;
    this.#display = display;
    this.#playback = new Playback((moment) => {
      if (moment) display.show({ ...moment, updates: this.#playback.timeline.updates });
      else display.showLive();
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
      { section, label: "Check the dice", run: () => openAudit(this.#fight) },
    ];
  }

  get #alwaysOpen() {
    const { role, view } = this.#fight;
    return role === "spectator" || view.status === "finished";
  }

  /** Keeps up with the fight. */
  follow() {
    const { updates, seq } = this.#fight;
    const playback = this.#playback;
    if (updates.length < seq) {
      playback.element.hidden = playback.seq === null;
      return;
    }
    this.#asked ||= this.#linked !== null;
    playback.element.hidden = !this.#asked && !this.#alwaysOpen && playback.seq === null;
    if (playback.element.hidden) return;
    playback.follow(updates);
    if (this.#linked !== null) this.#goToLinked(this.#linked);
    this.#draw();
  }

  /** @param {number} seq */
  #goToLinked(seq) {
    this.#linked = null;
    this.#playback.go(seq);
    // Or a reload, long after, would come back to it.
    const address = new URL(location.href);
    address.searchParams.delete("at");
    history.replaceState(null, "", address);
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
    const rewound = this.#playback.seq !== null;
    const over = view.status === "finished";
    const back = () => this.#close();
    this.#playback.element.classList.toggle("rewound", rewound && !over);
    render(
      this.#playback.extras,
      over && button("Report", () => this.#report(), { "data-key": "report" }),
      role === "gm" && button("What if?", () => this.#whatIf(), { "data-key": "what-if" }),
      iconButton("link", "Link to this moment", () => this.#link().catch((error) => toast(reasonOf(error))), {
        "data-key": "link",
      }),
      !over &&
        (rewound || !this.#alwaysOpen
          ? button("Back to live", back, { class: "primary", "data-key": "live" })
          : html("span", { class: "replay-live" }, "Live")),
    );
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
  async #link() {
    const fight = this.#fight;
    const path = `f/${fight.id}?at=${this.#playback.position}`;
    const here = new URL(`../${path}`, location.href).href;
    const anyone = "Anyone with it can watch this fight, as a spectator.";
    if (fight.role === "player") return openMomentLink(here, "It works for everyone who is at this table.");
    if (fight.role === "spectator") return openMomentLink(`${here}#${fight.token}`, anyone);
    const { base, tokens } = await fight.request("links");
    openMomentLink(`${base}/${path}#${tokens.spectator}`, anyone);
  }
}

/** @param {FightStream} fight */
function openAudit({ id, seat, brokenReceipt }) {
  const query = new URLSearchParams({ fight: id, seat: seat ?? "spectator" });
  if (brokenReceipt) query.set("receipt", `${brokenReceipt.seq}:${brokenReceipt.hash}`);
  // The fragment holds a token only where the browser refuses to remember one.
  open(`../audit?${query}${location.hash}`, "_blank", "noopener");
}
