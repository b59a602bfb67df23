/**
 * Replay, the report and the audit, at a live table.
 *
 * @import { Session } from "../net/stream.js"
 * @import { Table } from "../play/table.js"
 */
import { openReport } from "../report/report.js";
import { button, iconButton } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { linkedMoment, openMomentLink } from "./moment-link.js";
import { Player } from "./playback.js";
import { openWhatIf } from "./what-if.js";

/** Those who play get the timeline when they ask for it. Those with nothing else to do always have it. */
export class LookBack {
  #table;
  #player;
  #asked = false;
  #linked = linkedMoment(new URLSearchParams(location.search));

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#player = new Player((moment) => {
      if (moment) table.showPast({ ...moment, updates: this.#player.past.updates });
      else table.showLive();
      this.#draw();
    });
  }

  begin() {
    const { session, scene, menu } = this.#table;
    const section = "Look back";
    menu.add(
      { section, label: "Rewind and replay", run: () => this.#open() },
      { section, label: "Report: damage, hit points and luck", run: () => this.#report() },
      { section, label: "What if?", run: () => this.#whatIf(), shown: () => session.role === "gm" },
      { section, label: "Check the dice", run: () => openAudit(session) },
    );
    scene.underBoard.append(this.#player.element);
    session.watch(() => this.#follow());
    this.#follow();
  }

  get #alwaysOpen() {
    const { role, view } = this.#table.session;
    return role === "spectator" || view.status === "finished";
  }

  #follow() {
    const { updates, seq } = this.#table.session;
    const player = this.#player;
    if (updates.length < seq) {
      player.element.hidden = player.seq === null;
      return;
    }
    this.#asked ||= this.#linked !== null;
    player.element.hidden = !this.#asked && !this.#alwaysOpen && player.seq === null;
    if (player.element.hidden) return;
    player.follow(updates);
    if (this.#linked !== null) this.#goToLinked(this.#linked);
    this.#draw();
  }

  /** @param {number} seq */
  #goToLinked(seq) {
    this.#linked = null;
    this.#player.go(seq);
    // Or a reload, long after, would come back to it.
    const address = new URL(location.href);
    address.searchParams.delete("at");
    history.replaceState(null, "", address);
  }

  #open() {
    this.#asked = true;
    this.#follow();
    if (this.#player.element.hidden) toast("The story so far is still on its way.");
    this.#player.element.querySelector("input")?.focus();
  }

  #close() {
    this.#asked = false;
    this.#player.release();
    this.#follow();
  }

  #draw() {
    const { role, view } = this.#table.session;
    const rewound = this.#player.seq !== null;
    const over = view.status === "finished";
    const back = () => this.#close();
    this.#player.element.classList.toggle("rewound", rewound && !over);
    render(
      this.#player.extras,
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
    openReport(this.#table.session.request("report").then(({ report }) => report));
  }

  #whatIf() {
    const { session, past } = this.#table;
    if (past && this.#player.seq !== null) this.#player.go(past.seq);
    openWhatIf(session, past?.seq ?? session.seq, past?.view ?? session.view);
  }

  /** Nobody's own token goes into a link that is meant for passing on, but for the spectators'. */
  async #link() {
    const { session } = this.#table;
    const path = `f/${session.fight}?at=${this.#player.position}`;
    const here = new URL(`../${path}`, location.href).href;
    const anyone = "Anyone with it can watch this fight, as a spectator.";
    if (session.role === "player") return openMomentLink(here, "It works for everyone who is at this table.");
    if (session.role === "spectator") return openMomentLink(`${here}#${session.token}`, anyone);
    const { base, tokens } = await session.request("links");
    openMomentLink(`${base}/${path}#${tokens.spectator}`, anyone);
  }
}

/** @param {Session} session */
function openAudit({ fight, seat, brokenReceipt }) {
  const query = new URLSearchParams({ fight, seat: seat ?? "spectator" });
  if (brokenReceipt) query.set("receipt", `${brokenReceipt.seq}:${brokenReceipt.hash}`);
  // The fragment holds a token only where the browser refuses to remember one.
  open(`../audit?${query}${location.hash}`, "_blank", "noopener");
}
