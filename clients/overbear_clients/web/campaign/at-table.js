/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { MenuItem } from "../play/menu.js"
 */
import { Receipts } from "../evidence/receipts.js";
import { CAMPAIGN, campaignAddress, tableAddress } from "../net/campaign.js";
import { Connection } from "../net/connection.js";
import { Keyring } from "../net/keyring.js";
import { Stream } from "../net/stream.js";
import { noteVisit } from "../net/visits.js";
import { html, isolated, render } from "../ui/dom.js";
import { DiscordChannel } from "./discord.js";
import { followFights, hasFollowed, noteFollowed } from "./follower.js";
import { openSecondDevice } from "./second-device.js";

const asked = () => new URLSearchParams(location.search);

/** A finished fight may open at its first round unasked, and that must not hold the page. */
let hasChosenMoment = asked().has("at");
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (hasChosenMoment = true), { once: true, capture: true });
const isLookingBack = () => (hasChosenMoment && asked().has("at")) || asked().has("replay");

/** What a table has for being in a campaign: a second stream, the way back there, and the way on to the next fight. */
export class CampaignAtTable {
  /** For under the fight's name. */
  element = html("p", { class: "origin soft", hidden: true });
  #isAttached = false;
  /** @type {DiscordChannel | null} The GM's. */
  #discord = null;
  #fight;
  #changed;

  /**
   * @param {FightStream} fight
   * @param {() => void} changed
   */
  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
    // The GM may make a campaign of it at any time.
    fight.watch(() => this.#attach());
    this.#attach();
  }

  /** @returns {MenuItem[]} */
  get menu() {
    const { campaign, role } = this.#fight;
    if (!campaign) return [];
    const section = "Campaign";
    return [
      { section, label: "The party and past fights", run: () => location.assign(campaignAddress(campaign)) },
      { section, label: "Add another device", run: () => openSecondDevice(this.#fight), shown: role === "player" },
    ];
  }

  /** For the GM's panel. */
  drawTrouble() {
    return this.#discord?.drawTrouble();
  }

  /** The way to a fight under way elsewhere, or else the way home from a finished one. */
  drawBanner() {
    const { campaign, id, view } = this.#fight;
    if (!campaign) return null;
    const { current, fights } = campaign.view;
    /** @type {(words: (Node | string)[], action: string, href: string) => Element} */
    const banner = (words, action, href) =>
      html(
        "div",
        { class: "banner", "data-key": `campaign ${action}` },
        html("p", {}, words),
        html("a", { class: "button small", href }, action),
      );
    if (current && current !== id) {
      const name = html("b", {}, isolated(fights[current].name));
      return banner([name, " is under way."], "Go to the fight", tableAddress(campaign, current));
    }
    const [isAbandoned, follows] = [fights[id]?.status === "abandoned", asked().has("follow")];
    if (!isAbandoned && !(follows && view.status === "finished")) return null;
    const words = [
      isAbandoned ? "The GM has abandoned this fight. " : "",
      follows ? "The next fight will open here by itself." : "Nothing comes home from it.",
    ];
    return banner(words, "Back to the campaign", campaignAddress(campaign));
  }

  async #attach() {
    const { view, role, token } = this.#fight;
    if (this.#isAttached || !view.campaign || role === "referee") return;
    this.#isAttached = true;
    const connection = new Connection(new URL("..", location.href), CAMPAIGN.kind);
    const campaign = new Stream(CAMPAIGN, connection, new Keyring(view.campaign, { ownsAddress: false }), token);
    try {
      await campaign.join();
    } catch {
      return; // The table is of use without it. If the token has been revoked, the fight's own socket says so.
    }
    this.#remember(campaign);
    if (this.#isOldBookmark(campaign)) return location.replace(campaignAddress(campaign));
    // The group waits at its latest table, but one that was picked from the campaign's list is a replay.
    const { current, fights } = campaign.view;
    const isLatest = fights[this.#fight.id]?.number === Object.keys(fights).length;
    if (!current && isLatest && !asked().has("campaign")) this.#beginFollowing(campaign);
    campaign.watch(() => this.#update(campaign));
    this.#update(campaign);
    this.#fight.belongTo(campaign);
    if (role === "gm") this.#discord = new DiscordChannel(campaign, this.#changed);
    const wantsToStay = () => isLookingBack() || !(asked().has("follow") || asked().has("overlay"));
    followFights(campaign, (address) => location.replace(address), wantsToStay);
  }

  /** @param {CampaignStream} campaign */
  #remember({ id, holder: seat, view: { name } }) {
    new Receipts(id).title = name;
    noteVisit({ fight: id, seat, name, campaign: id });
  }

  /**
   * Whoever bookmarks the fight under way means the campaign, and gets that when the fight is past.
   * @param {CampaignStream} campaign
   */
  #isOldBookmark(campaign) {
    const { id } = this.#fight;
    const isPast = campaign.view.current !== id && !hasFollowed(campaign, id);
    return isPast && asked().has("follow") && !isLookingBack();
  }

  /** @param {CampaignStream} campaign */
  #beginFollowing(campaign) {
    noteFollowed(campaign, this.#fight.id);
    if (asked().has("follow")) return;
    const address = new URL(location.href);
    address.searchParams.set("campaign", campaign.id);
    address.searchParams.set("follow", "");
    history.replaceState(null, "", address);
  }

  /** @param {CampaignStream} campaign */
  #update(campaign) {
    const { id, token, role, seat } = this.#fight;
    if (campaign.view.current === id) this.#beginFollowing(campaign);
    // The GM has given him his old seat back, of which an earlier fight is not told.
    if (role === "player" && !campaign.view.seats[seat ?? ""]) return location.reload();
    if (role === "gm" && campaign.token !== token) {
      // He has replaced his own link, which closes this fight's socket.
      history.replaceState(null, "", tableAddress(campaign, id));
      return location.reload();
    }
    this.element.hidden = false;
    render(this.element, html("a", { href: campaignAddress(campaign) }, isolated(campaign.view.name)));
  }
}
