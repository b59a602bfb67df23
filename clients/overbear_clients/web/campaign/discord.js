/**
 * The GM's settings for the Discord channel that a campaign posts to. The server never gives the address back.
 *
 * @import { CampaignStream } from "../net/campaign.js"
 * @typedef {{
 *   status: "unavailable" | "off" | "on" | "dead", turn_seconds?: number, trouble?: string | null,
 *   posted?: number | null,
 * }} Channel
 */
import { button, dropdown, hint, labelled } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { reasonOf, toast } from "../ui/notices.js";
import { counted } from "../ui/words.js";

const ASK_EVERY_MS = 60_000;
/** By when the post of a fight's beginning or end has been tried. */
const POSTED_WITHIN_MS = 5000;
/** @type {[string, string][]} */
const WAITS = [
  ["120", "After 2 minutes with no move"],
  ["900", "After 15 minutes with no move"],
  ["3600", "After an hour with no move"],
  ["43200", "After 12 hours with no move"],
  ["0", "Never"],
];
const ABOUT =
  "The campaign posts when a fight begins, whose turn it is in slow play, and each recap with its receipt. It posts only what spectators may know.";
const WHERE = "In Discord, edit the channel, open Integrations and then Webhooks, and press Copy Webhook URL.";

export class DiscordChannel {
  /** @type {Channel | null} */
  #channel = null;
  #content = html("div", { class: "stack" });
  #campaign;
  #changed;

  /**
   * @param {CampaignStream} campaign The GM's.
   * @param {() => void} changed
   */
  constructor(campaign, changed) {
    this.#campaign = campaign;
    this.#changed = changed;
    this.#refresh();
    const look = () => this.#channel?.status === "on" && !document.hidden && this.#refresh();
    setInterval(look, ASK_EVERY_MS);
    /** @type {string | null | undefined} */
    let current;
    const lookAfterNews = () => {
      if (current !== campaign.view.current) setTimeout(look, POSTED_WITHIN_MS);
      current = campaign.view.current;
    };
    campaign.watch(lookAfterNews);
    lookAfterNews();
  }

  open = async () => {
    await this.#refresh();
    openDialog("Post to Discord", this.#content);
  };

  /** While posts are not arriving. */
  drawTrouble() {
    const trouble = this.#channel?.trouble;
    if (!trouble) return null;
    const settings = button("Discord's settings", this.open, { class: "small" });
    return html("div", { class: "caution nudge", "data-key": "discord" }, html("p", {}, trouble), settings);
  }

  #refresh() {
    return this.#ask({}).catch(() => null);
  }

  /** @param {object} fields */
  async #ask(fields) {
    const before = this.#channel;
    this.#channel = await this.#campaign.request("discord", fields);
    // A form that is being filled in is left alone.
    if (before?.status !== this.#channel?.status || this.#channel?.status === "on") render(this.#content, this.#draw());
    this.#changed();
  }

  #draw() {
    const { status, trouble, posted, turn_seconds: seconds = 0 } = /** @type {Channel} */ (this.#channel);
    if (status === "unavailable") return hint("This server's host has switched Discord off.");
    const fault = trouble && html("p", { class: "caution" }, trouble);
    if (status === "off") return [html("p", {}, ABOUT), this.#drawAddressForm(status)];
    const remove = button("Stop posting", () => this.#openRemove(), { class: "quiet" });
    if (status === "dead") return [fault, this.#drawAddressForm(status, remove)];

    const waits = [...WAITS];
    if (!waits.some(([wait]) => wait === `${seconds}`)) waits.unshift([`${seconds}`, `After ${counted(seconds, "second")}`]);
    const choose = (/** @type {string} */ wait) =>
      this.#ask({ turn_seconds: Number(wait) }).catch((error) => toast(reasonOf(error)));
    const when = posted && new Date(posted).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return [
      html("p", {}, ABOUT),
      labelled(
        "Say whose turn it is",
        dropdown("Say whose turn it is", waits, `${seconds}`, choose),
        "Once a turn at most. The wait keeps a live evening out of the channel.",
      ),
      html(
        "p",
        { class: trouble ? "caution" : "soft", role: "status" },
        trouble ?? (when ? `Discord last took a post on ${when}.` : "The webhook is saved. Nothing has been posted yet."),
      ),
      html("div", { class: "row" }, button("Send a test", () => this.#test()), remove),
    ];
  }

  /**
   * @param {string} key
   * @param {Element} [beside]
   */
  #drawAddressForm(key, beside) {
    /** @type {HTMLInputElement} */
    const address = html("input", { required: true, autocomplete: "off", spellcheck: "false", inputmode: "url" });
    const field = labelled("The webhook's address", address, `${WHERE} It is a secret, and is not shown again.`);
    return html("div", { "data-key": key }, form(field, "Save", () => this.#ask({ address: address.value }), { beside }));
  }

  async #test() {
    try {
      await this.#ask({ test: true });
      toast("Discord took it. Look in the channel.");
    } catch (error) {
      await this.#refresh();
      if (reasonOf(error) !== this.#channel?.trouble) toast(reasonOf(error));
    }
  }

  #openRemove() {
    const about = html("p", {}, "The server forgets the webhook. To post again, or elsewhere, paste an address afresh.");
    openForm("Stop posting to Discord?", about, "Stop posting", () => this.#ask({ remove: true }), { danger: true });
  }
}
