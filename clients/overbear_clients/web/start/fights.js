/**
 * The host's list of every fight on the server, and of those that can still be brought back.
 * @import { Catalogue } from "../protocol.js"
 * @import { Draft } from "../ui/drafts.js"
 * @import { Import } from "./importing.js"
 * @typedef {{fight: string, name: string, rules: string, status: string, round: number, time: number, token: string, campaign?: string}} FightSummary
 * @typedef {{fight: string, name: string, until: number}} DeletedFight
 * @typedef {(fight: string) => Promise<unknown>} Request
 * @typedef {{list: (which: object) => Promise<any>, load: Import, remove: Request, bringBack: Request, erase: Request}} Host
 */
import { gmAddress } from "../net/keyring.js";
import { button, hint, iconButton, tag, textbox } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { reasonOf, toast } from "../ui/notices.js";
import { CAMPAIGNS_LOSS, confirmDelete } from "./deleting.js";
import { forgetButton } from "./forgetting.js";
import { openImport } from "./importing.js";
import { section, titleOf } from "./sections.js";

const FIGHTS_AT_FIRST = 8;
const PAGE_LENGTH = 50;
const SEARCH_LENGTH = 256;
const TYPING_PAUSE_MS = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * As many pages of a list as have been asked for.
 * @template Row
 */
class Pages {
  /** @type {Row[]} */
  rows = [];
  hasMore = false;
  wanted = 1;
  /** What the rows were searched for. */
  search = "";
  #refreshes = 0;

  /** @param {(which: object) => Promise<{fights: Row[], next: string | null}>} fetchPage */
  constructor(fetchPage) {
    this.fetchPage = fetchPage;
  }

  async refresh(search = this.search) {
    const [number, which] = [++this.#refreshes, { search, limit: PAGE_LENGTH }];
    if (search !== this.search) this.wanted = 1;
    let { fights, next } = await this.fetchPage(which);
    for (let count = 1; next && count < this.wanted; count++) {
      const page = await this.fetchPage({ ...which, after: next });
      [fights, next] = [[...fights, ...page.fights], page.next];
    }
    if (number === this.#refreshes) [this.rows, this.hasMore, this.search] = [fights, Boolean(next), search];
  }
}

/**
 * Rejects if the host's key is refused.
 * @param {Catalogue} catalogue
 * @param {Host} host
 */
export async function fightsSection(catalogue, host) {
  const card = html("div", { class: "card stack" });
  /** @type {Pages<FightSummary>} */
  const kept = new Pages(host.list);
  /** @type {Pages<DeletedFight>} */
  const deleted = new Pages((which) => host.list({ ...which, deleted: true }));
  let typingTimer = 0;
  const typed = new Drafts(() => {
    clearTimeout(typingTimer);
    typingTimer = window.setTimeout(() => refresh().catch(complain), TYPING_PAUSE_MS);
  }).draft("search", "");

  const refresh = async () => {
    await Promise.all([kept, deleted].map((pages) => pages.refresh(typed.get().trim())));
    draw();
  };
  const keptRow = (/** @type {FightSummary} */ summary) => {
    const name = summary.status === "damaged" ? "A damaged fight" : summary.name;
    const remove = () => host.remove(summary.fight).then(refresh);
    const bin = iconButton("bin", `Delete: ${name}`, () =>
      confirmDelete(summary.fight, isolated(name), remove, summary.campaign && CAMPAIGNS_LOSS[summary.status]),
    );
    return html("li", { "data-key": summary.fight }, drawFightSummary(catalogue, summary), bin);
  };
  const deletedRow = (/** @type {DeletedFight} */ { fight, name, until }) => {
    const bringBack = () => host.bringBack(fight).then(refresh).catch(complain);
    const about = [html("b", {}, isolated(name)), html("small", {}, `Kept until ${WHEN.format(until)}`)];
    return html(
      "li",
      { "data-key": fight },
      html("span", { class: "deleted" }, about),
      button("Bring back", bringBack, { class: "small", "aria-label": `Bring back: ${name}` }),
      iconButton("bin", `Erase now: ${name}`, () =>
        confirmErase(name, () => host.erase(fight).then(refresh)),
      ),
    );
  };
  const more = (/** @type {Pages<unknown>} */ pages) => {
    const show = () => {
      pages.wanted++;
      return pages.refresh().then(draw).catch(complain);
    };
    return pages.hasMore && button("Show older ones", show, { class: "small" });
  };
  /** @type {Import} */
  const load = async (upload) => {
    await host.load(upload);
    if (!upload.signal.aborted) return;
    await refresh();
    toast("It was too late to cancel the import. The fight is under Your fights, where you can delete it.");
  };
  const draw = () => {
    const rows = kept.rows.map(keptRow);
    const unfolded = kept.search ? rows.length : FIGHTS_AT_FIRST;
    const [latest, older] = [rows.slice(0, unfolded), rows.slice(unfolded)];
    const none = kept.search ? "No fight has that in its name." : "None yet. Every fight is kept here, just as you left it.";
    const olderCount = html("summary", {}, `${kept.hasMore ? "Over " : ""}${older.length} older`);
    const deletedRows = deleted.rows.map(deletedRow);
    const deletedTitle = html("h3", { class: "eyebrow" }, "Deleted this week");
    render(
      card,
      (older.length > 0 || kept.search !== "" || typed.get() !== "") && searchBox(typed),
      latest.length > 0 ? list(latest) : hint(none),
      older.length > 0 ? html("details", {}, olderCount, list(older), more(kept)) : more(kept),
      drawRareTasks(load),
      deleted.rows.length > 0 &&
        html("div", { class: "deleted-fights" }, deletedTitle, list(deletedRows), more(deleted)),
    );
  };
  await refresh();
  return section("Your fights", card);
}

/** @param {Import} load */
function drawRareTasks(load) {
  return html(
    "details",
    { class: "rare-tasks", "data-key": "rare" },
    html("summary", {}, "Import and more"),
    html(
      "div",
      { class: "row" },
      button("Import a fight", () => openImport(load)),
      forgetButton(),
      html("a", { href: "audit" }, "Check a fight's dice and log"),
    ),
  );
}

/** @param {Draft<string>} typed */
function searchBox(typed) {
  const name = "Find a fight by name";
  const attributes = { type: "search", autocomplete: "off", maxlength: SEARCH_LENGTH, "data-key": "search" };
  return textbox(typed, { ...attributes, placeholder: name, "aria-label": name });
}

/** @param {HTMLElement[]} rows */
function list(rows) {
  return html("ul", { class: "fights" }, rows);
}

/** @param {unknown} error */
function complain(error) {
  toast(reasonOf(error));
}

/**
 * @param {string} name
 * @param {() => Promise<unknown>} erase
 */
function confirmErase(name, erase) {
  const about = html("p", {}, html("b", {}, isolated(name)), " and its whole log will be gone for good.");
  openForm("Erase the fight now?", about, "Erase it", erase, { danger: true });
}

/**
 * @param {Catalogue} catalogue
 * @param {FightSummary} summary
 */
function drawFightSummary(catalogue, { fight, name, rules, status, round, time, token }) {
  if (status === "damaged") return html("p", { class: "problem" }, "A damaged fight: ", isolated(name));
  if (status === "needs_upgrade") return html("p", { class: "problem" }, isolated(name));
  const stage = status === "playing" ? `Round ${round}` : status === "setup" ? "Setting up" : "Finished";
  const facts = html("small", {}, titleOf(catalogue, rules), " ", html("time", {}, WHEN.format(time)));
  const title = html("span", {}, html("b", {}, isolated(name)), facts);
  return html("a", { href: gmAddress(fight, token) }, title, tag(stage));
}
