/**
 * @import { RuleSet, View } from "../protocol.js"
 * @import { Filter } from "./log-index.js"
 * @import { Moment } from "./scene.js"
 */
import { button, dropdown } from "../ui/controls.js";
import { arrange, html, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { KINDS, LogIndex } from "./log-index.js";
import { Storyteller } from "./story.js";

/** The most entries in the page at once, however long the fight. */
const PAGE = 120;
const FLEETING_PAGE = 16;
const NO_FILTER = { combatant: "", round: "", kind: "" };

/** The story so far. It follows the newest entry unless the reader has scrolled or paged back. */
export class Log {
  #head = html("div", { class: "log-head" });
  #above = html("div", { class: "log-paging" });
  #entries = html("ol");
  #below = html("div", { class: "log-paging" });
  #scroller = html(
    "div",
    { class: "log-story", tabindex: 0, role: "group", "aria-label": "Entries" },
    this.#above,
    this.#entries,
    this.#below,
  );
  element = html("section", { class: "log", "aria-label": "Log" }, this.#head, this.#scroller);

  #ruleSet;
  #index = new LogIndex([]);
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Filter} */
  #filter = NO_FILTER;
  #filtering = false;
  /** @type {number[]} The last commit of each earlier page that the reader has turned to. */
  #pages = [];
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  #following = true;

  /** @param {RuleSet | null} ruleSet */
  constructor(ruleSet) {
    this.#ruleSet = ruleSet;
    const scroller = this.#scroller;
    let lastTop = 0;
    scroller.addEventListener("scroll", () => {
      const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
      this.#following = atEnd || (this.#following && scroller.scrollTop >= lastTop);
      lastTop = scroller.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(scroller);
  }

  /** @param {Moment} moment */
  show(moment) {
    if (moment.updates !== this.#index.updates) {
      this.#index = new LogIndex(moment.updates);
      this.#entries.replaceChildren();
      this.#drawn.clear();
      this.#pages = [];
    }
    this.#index.catchUp();
    this.#moment = moment;
    this.#draw();
  }

  #draw() {
    if (!this.#moment) return;
    const { view, seq, updates, fleeting } = this.#moment;
    const page = fleeting ? FLEETING_PAGE : PAGE;
    const loading = updates.length < seq;
    const found = loading
      ? []
      : this.#index.latest(this.#filter, Math.min(seq, this.#pages.at(-1) ?? seq), page + 1);
    const earlier = found.length > page ? found.shift() : undefined;

    /** @type {Storyteller | undefined} */
    let teller;
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const update of found) {
      const undone = this.#index.isUndone(update.seq, seq);
      const key = `${update.seq} ${undone}`;
      this.#drawn.set(
        key,
        before.get(key) ?? (teller ??= new Storyteller(view, this.#ruleSet)).entry(update, undone),
      );
    }
    for (const [key, entry] of before) if (!this.#drawn.has(key)) entry.remove();
    arrange(this.#entries, [...this.#drawn.values()]);

    const empty = loading ? "Fetching the story so far…" : "Nothing in the log matches.";
    render(this.#head, this.#drawHead(view));
    render(
      this.#above,
      earlier && button("Earlier", () => this.#turnTo([...this.#pages, earlier.seq]), { class: "small" }),
      found.length === 0 && html("p", { class: "soft" }, empty),
    );
    render(
      this.#below,
      this.#pages.length > 1 &&
        button("Later", () => this.#turnTo(this.#pages.slice(0, -1)), { class: "small" }),
      this.#pages.length > 0 && button("Latest", () => this.#turnTo([]), { class: "small" }),
    );
    if (teller || before.size !== this.#drawn.size) this.#follow();
  }

  #follow() {
    if (this.#following) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** @param {number[]} pages */
  #turnTo(pages) {
    this.#pages = pages;
    this.#following = true;
    this.#draw();
    this.#follow();
  }

  /** @param {View} view */
  #drawHead(view) {
    const toggle = () => {
      this.#filtering = !this.#filtering;
      this.#filter = NO_FILTER;
      this.#turnTo([]);
    };
    return [
      html("h2", { class: "eyebrow" }, "Log"),
      button([icon("filter"), "Filter"], toggle, { class: "quiet small", "aria-pressed": this.#filtering }),
      this.#filtering && this.#drawFilters(view),
    ];
  }

  /** @param {View} view */
  #drawFilters(view) {
    /** @type {(field: keyof Filter, all: string, options: (readonly [string, string])[]) => Element} */
    const filter = (field, all, options) =>
      dropdown(`Filter by ${field}`, [["", all], ...options], this.#filter[field], (value) => {
        this.#filter = { ...this.#filter, [field]: value };
        this.#turnTo([]);
      });
    const rounds = Array.from({ length: this.#index.lastRound }, (_, index) => `${index + 1}`);
    return html(
      "div",
      { class: "log-filters" },
      filter(
        "combatant",
        "Anyone",
        Object.values(view.combatants).map(({ id, name }) => [id, name]),
      ),
      filter(
        "round",
        "Any round",
        rounds.map((round) => [round, `Round ${round}`]),
      ),
      filter(
        "kind",
        "Any kind",
        [...KINDS.keys()].map((kind) => [kind, kind]),
      ),
    );
  }
}
