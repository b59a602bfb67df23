/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Catalogue } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 */
import { watchPictures } from "../boards/pictures.js";
import { EvidenceBanners } from "../evidence/banners.js";
import { drawSeatRequest } from "../gm/newcomers.js";
import { drawLinkReminder } from "../gm/own-link.js";
import { tableAddress } from "../net/campaign.js";
import { drawConnectionBanner, explainWaitInDialogs } from "../play/banners.js";
import { routeDroppedFiles } from "../play/dropping.js";
import { drawMasthead } from "../play/masthead.js";
import { openMenu } from "../play/menu.js";
import { drawPresence } from "../play/presence.js";
import { drawClaims, drawWayBack } from "../play/seat.js";
import { Uploads } from "../play/uploads.js";
import { freeFor, isAlive, playedBy } from "../seats.js";
import { titleOf } from "../start/sections.js";
import { button, hint } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { noteControls } from "../ui/press-guard.js";
import { dialogsOf } from "./dialogs.js";
import { DiscordChannel } from "./discord.js";
import { History } from "./history.js";
import { campaignMenu } from "./menu.js";
import { News } from "./news.js";
import { drawParty } from "./party.js";
import { partyTable } from "./party-table.js";
import { drawPrepared } from "./prepared.js";
import { drawRecords } from "./records.js";

/** A campaign on the page: the fight under way, the party, the GM's next fights, and all that has happened. */
export class CampaignPage {
  #title = html("h1");
  #presence = html("ul", { class: "presence", "aria-label": "Here now" });
  #banners = html("div", { class: "banners", role: "status" });
  #content = html("div", { class: "campaign" });
  #campaign;
  #catalogue;
  #table;
  #news;
  #history;
  #evidence;
  #discord;
  #open;

  /**
   * @param {CampaignStream} campaign
   * @param {Catalogue} catalogue
   */
  constructor(campaign, catalogue) {
    const changed = () => this.#draw();
    this.#campaign = campaign;
    this.#catalogue = catalogue;
    this.#table = partyTable(campaign);
    this.#news = new News(campaign, changed);
    this.#history = new History(campaign, catalogue, changed);
    this.#evidence = new EvidenceBanners(campaign, changed, this.#news);
    this.#discord = campaign.role === "gm" ? new DiscordChannel(campaign, changed) : null;
    const uploads = new Uploads(this.#table, () => {});
    this.#open = dialogsOf(campaign, this.#table, catalogue, { send: this.#send, uploads });
    if (campaign.seat) routeDroppedFiles(this.#table, uploads, campaign.role === "gm" ? this.#open.addParty : undefined);
    const main = html("main", {}, this.#banners, uploads.element, this.#content);
    this.element = html("div", {}, this.#makeHeader(), main);
    campaign.watch(changed);
    watchPictures(changed);
    changed();
  }

  /** Whether the reader is a player who has yet to pick a character, and can. */
  get isPicking() {
    const { role, seat, view } = this.#table;
    return role === "player" && !playedBy(view, seat).some(isAlive) && freeFor(view, seat).length > 0;
  }

  /** @type {Send} */
  #send = (command) =>
    this.#campaign.command(command).then(
      () => true,
      (error) => {
        toast(reasonOf(error));
        return false;
      },
    );

  #draw() {
    const [campaign, table, open, send] = [this.#campaign, this.#table, this.#open, this.#send];
    if (campaign.connection.ending) return;
    const { view, role, presence } = campaign;
    noteControls(this.#content, this.#banners);
    document.title = `${view.name} · Overbear`;
    explainWaitInDialogs(campaign);
    render(this.#title, isolated(view.name));
    render(this.#presence, drawPresence(table.view, presence, role));
    render(this.#banners, drawConnectionBanner(campaign), this.#evidence.draw());
    const party = section("The party", ...drawParty(campaign, table.view, { send, open }));
    const past = section(role === "gm" ? "Past fights" : "Fights", this.#history.draw());
    const records = drawRecords(view);
    const next = role === "gm" && section("Next fights", ...drawPrepared(campaign, this.#catalogue, open));
    const story = [next, past, records && section("Records", records), this.#news.draw()];
    const columns = [html("div", { "data-key": "party" }, party), html("div", { "data-key": "story" }, story)];
    render(
      this.#content,
      role === "gm" && [drawLinkReminder(table, () => this.#draw()), drawSeatRequest(table.view, presence, send)],
      this.#discord?.drawTrouble(),
      role === "gm" && this.#drawInviteNudge(),
      role === "player" && this.#drawWelcome(),
      this.#drawCurrent(),
      // Those who only watch have come for the results.
      html("div", { class: "campaign-columns" }, campaign.seat ? columns : columns.reverse()),
      this.#drawWhatToKeep(),
    );
  }

  #drawCurrent() {
    const { current, fights } = this.#campaign.view;
    if (!current) return null;
    const { name, number, rules } = fights[current];
    return html(
      "section",
      { class: "card under-way", "aria-label": "Under way", "data-key": current },
      html(
        "div",
        {},
        html("p", { class: "eyebrow" }, `Under way · fight ${number} · ${titleOf(this.#catalogue, rules)}`),
        html("h2", {}, isolated(name)),
      ),
      html("a", { class: "button primary", href: tableAddress(this.#campaign, current) }, "Go to the fight"),
    );
  }

  /** The step after adding the party, until anyone has joined or fought. */
  #drawInviteNudge() {
    const { party, seats, fights } = this.#campaign.view;
    if (Object.keys(party).length === 0 || Object.keys({ ...seats, ...fights }).length > 0) return null;
    return html(
      "div",
      { class: "caution nudge", "data-key": "invite" },
      html("p", {}, html("b", {}, "No player has joined yet."), " One link serves them for the whole campaign."),
      button("Invite your players", this.#open.invitation, { class: "small" }),
    );
  }

  /** A player's way to a character, and then what he can expect. */
  #drawWelcome() {
    const { view, seat } = this.#table;
    const own = playedBy(view, seat);
    const wayBack = own.length === 0 && drawWayBack(view, seat ?? "", this.#send);
    if (this.isPicking) {
      const claims = drawClaims(view, freeFor(view, seat), { send: this.#send, select: () => {} });
      const content = [html("h2", {}, "Pick your character"), hint("Once, for every fight to come."), claims];
      return [wayBack, html("section", { class: "card stack", "data-key": "pick" }, content)];
    }
    const waiting = own.some(isAlive) ? "" : "The GM has yet to give you a character. ";
    const keep = this.#catalogue.tunnelled ? "While this page is open" : "Bookmark this page. While it is open";
    const words = `${waiting}${keep}, each fight comes up by itself.`;
    return [wayBack, !this.#campaign.view.current && html("p", { class: "soft", "data-key": "welcome" }, words)];
  }

  /** The address holds no token, so each is told what his bookmark is good for. */
  #drawWhatToKeep() {
    const { role, seat } = this.#campaign;
    if (this.#catalogue.tunnelled) {
      const then = role === "gm"
        ? ["Players then need a new link, and their seats back. For an address that lasts, give ", html("code", {}, "overbear serve"), " a ", html("code", {}, "--public-url"), "."]
        : ["Then ask the GM for a new link.", seat && " Your seat and your character are kept."];
      return html("p", { class: "soft", "data-key": "keep" }, "This server's public address changes when it restarts. ", then);
    }
    const open = role === "gm" ? () => this.#open.ownLink(() => this.#draw()) : this.#open.secondDevice;
    const elsewhere = seat ? "Any other needs your own link." : "Any other needs the link that you were sent.";
    return html(
      "p",
      { class: "row soft", "data-key": "keep" },
      html("span", {}, `A bookmark of this page lasts, in this browser. ${elsewhere}`),
      seat && button("My link", open, { class: "small" }),
    );
  }

  #makeHeader() {
    return drawMasthead([this.#title, this.#presence], {
      invite: this.#campaign.role === "gm" ? this.#open.invitation : undefined,
      openMenu: () => openMenu(campaignMenu(this.#campaign, this.#open, this.#discord)),
    });
  }
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function section(title, ...content) {
  return html("section", { class: "stack", "aria-label": title, "data-key": title }, html("h2", {}, title), ...content);
}
