/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Update } from "../protocol.js"
 */
import { html, isolated } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

const COMMITS_KEPT = 60;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The end of a campaign's log: who joined, who changed what on a sheet, and what came home. */
export class News {
  /** @type {readonly Update[]} */
  updates = [];
  #isFetching = false;
  #campaign;
  #changed;

  /**
   * @param {CampaignStream} campaign
   * @param {() => void} changed
   */
  constructor(campaign, changed) {
    this.#campaign = campaign;
    this.#changed = changed;
    campaign.watch((update) => {
      if (update) announce(update.events.map(({ text }) => text).join(" "));
      if (update && update.seq === this.#seq + 1) this.updates = [...this.updates, update].slice(-COMMITS_KEPT);
      this.#catchUp();
    });
    this.#catchUp();
  }

  draw() {
    const lines = this.updates.flatMap(({ seq, time, events }) => {
      const text = events.map((event) => event.text).join(" ");
      return text ? html("li", { "data-key": seq }, isolated(text), " ", html("small", {}, WHEN.format(time))) : [];
    });
    const list = html("ol", { class: "stack" }, lines.reverse());
    return html("details", { class: "news", "data-key": "news" }, html("summary", {}, "Latest changes"), list);
  }

  get #seq() {
    return this.updates.at(-1)?.seq ?? 0;
  }

  async #catchUp() {
    const campaign = this.#campaign;
    if (this.#isFetching || this.updates.at(-1)?.hash === campaign.hash) return;
    this.#isFetching = true;
    /** @type {Update[]} */
    const fetched = [];
    try {
      // A page of large commits is cut short.
      for (let after = Math.max(0, campaign.seq - COMMITS_KEPT); after < campaign.seq; ) {
        const { updates } = await campaign.request("history", { after, limit: COMMITS_KEPT });
        if (updates.length === 0) break;
        fetched.push(...updates);
        after += updates.length;
      }
      this.updates = fetched;
      this.#changed();
    } catch {
      // The next change tries again.
    } finally {
      this.#isFetching = false;
    }
  }
}
