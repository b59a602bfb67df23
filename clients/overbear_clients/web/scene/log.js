/**
 * @import { RuleSet, Update, View } from "../protocol.js"
 * @import { Filter } from "./log-index.js"
 * @import { Moment } from "./scene.js"
 * @import { CheckRoll } from "./story.js"
 */
import { button, dropdown } from "../ui/controls.js";
import { arrange, html, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { KINDS, LogIndex } from "./log-index.js";
import { Storyteller } from "./story.js";

/** The entries in the page at once, however long the fight. */
const PAGE = 120;
/** A page grows to this while it is being read, so that no line vanishes. */
const LONGEST_PAGE = 3 * PAGE;
/** A reader who has scrolled fewer pixels than this is still at the newest entry. */
const SLACK = 24;
const FLEETING_PAGE = 16;
const NO_FILTER = { combatant: "", round: "", kind: "" };

/**
 * The story so far. It follows the newest entry unless the reader has scrolled or paged back.
 *
 * Its styles start the scrolling from the newest entry, whether that is at the bottom or, on a phone, at the top.
 * So `scrollTop` is 0 there, and the browser itself holds it through any change of height.
 */
export class Log {
  #head = html("div", { class: "log-head" });
  #above = html("div", { class: "log-paging" });
  #entries = html("ol");
  #below = html("div", { class: "log-paging" });
  #scroller = html(
    "div",
    { class: "log-story", tabindex: 0, role: "group", "aria-label": "Entries" },
    html("div", { class: "log-pages" }, this.#above, this.#entries, this.#below),
  );
  #wayBack = html("div", { class: "log-way-back" });
  element = html(
    "section",
    { class: "log", "aria-label": "Log" },
    this.#head,
    html("div", { class: "log-window" }, this.#scroller, this.#wayBack),
  );

  /** @type {CheckRoll | undefined} Whoever mounts the log sets it, for each roll to offer its proof. */
  checkRoll;

  #ruleSet;
  #index = new LogIndex([]);
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Filter} */
  #filter = NO_FILTER;
  #filtering = false;
  /** @type {number[]} The last commit of each earlier page that the reader has turned to. */
  #pages = [];
  /** @type {Update[]} Those on the page, oldest first. */
  #shown = [];
  /** @type {Update | undefined} The one before them. */
  #earlier;
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  /** The latest commit when the reader was last at the newest entry. */
  #followedTo = 0;

  /** @param {RuleSet | null} ruleSet */
  constructor(ruleSet) {
    this.#ruleSet = ruleSet;
    let wasScrolled = false;
    this.#scroller.addEventListener("scroll", () => {
      if (wasScrolled !== this.#isScrolled) this.#draw();
      wasScrolled = this.#isScrolled;
    });
    this.#scroller.addEventListener("click", (event) => this.#unfold(event));
  }

  /** Whether it keeps to the newest entry. */
  get isFollowing() {
    return !this.#isScrolled && this.#pages.length === 0;
  }

  get #isScrolled() {
    return Math.abs(this.#scroller.scrollTop) > SLACK;
  }

  /** @param {Moment} moment */
  show(moment) {
    // The entries that are drawn hold their names' colours.
    const isRecoloured = JSON.stringify(moment.view.colours) !== JSON.stringify(this.#moment?.view.colours);
    const replaced = moment.updates !== this.#index.updates || isRecoloured;
    const rewound = moment.seq < (this.#moment?.seq ?? 0);
    this.#moment = moment;
    if (replaced) {
      this.#index = new LogIndex(moment.updates);
      this.#entries.replaceChildren();
      this.#drawn.clear();
      this.#shown = [];
    }
    this.#index.catchUp();
    if (replaced || rewound) this.#turnTo([]);
    else this.#draw();
  }

  /**
   * A commit's entry, if it is on the page.
   * @param {number} [seq] Without it, the newest on the page.
   */
  entry(seq = this.#shown.at(-1)?.seq) {
    return this.#entries.querySelector(`[data-seq="${seq}"]`);
  }

  /**
   * Brings a commit's entry into sight.
   * @param {number} seq
   */
  reveal(seq) {
    this.#filter = NO_FILTER;
    this.#turnTo([]);
    if (!this.entry(seq)) this.#turnTo([seq]);
    this.entry(seq)?.scrollIntoView({ block: "center" });
  }

  #draw() {
    if (!this.#moment) return;
    const { view, seq, updates } = this.#moment;
    const loading = updates.length < seq;
    // Back from a lost connection, what was there stays until the rest has come.
    if (!loading) this.#findEntries(this.#moment);
    if (this.isFollowing) this.#followedTo = seq;

    const news = this.isFollowing ? 0 : this.#index.latest(this.#filter, seq, PAGE, this.#followedTo).length;
    const fetching = `Fetching the story so far… ${Math.floor((100 * updates.length) / seq)}%`;
    const earlier = this.#earlier;
    const turnBack = (/** @type {number} */ to) => () => this.#turnTo([...this.#pages, to]);
    this.#holdingStill(this.#entryBeingRead(), () => {
      this.#drawEntries(view, seq);
      render(this.#head, this.#drawHead(view));
      render(this.#above, earlier && button("Earlier", turnBack(earlier.seq), { class: "small" }));
      render(
        this.#below,
        loading && html("p", { class: "soft" }, fetching),
        !loading && this.#shown.length === 0 && html("p", { class: "soft" }, "Nothing in the log matches."),
        this.#pages.length > 1 &&
          button("Later", () => this.#turnTo(this.#pages.slice(0, -1)), { class: "small" }),
      );
    });
    const latest = news === 0 ? "Latest" : `Latest: ${news}${news === PAGE ? " or more" : ""} new`;
    render(this.#wayBack, !this.isFollowing && button(latest, () => this.#turnTo([]), { class: "small primary" }));
  }

  /** @param {Moment} moment */
  #findEntries({ seq, fleeting }) {
    const end = Math.min(seq, this.#pages.at(-1) ?? seq);
    const newest = this.#shown.at(-1);
    if (newest && this.#isScrolled) {
      const since = this.#index.latest(this.#filter, end, Infinity, newest.seq);
      this.#shown = [...this.#shown, ...since].slice(0, LONGEST_PAGE);
      return;
    }
    const page = fleeting ? FLEETING_PAGE : PAGE;
    this.#shown = this.#index.latest(this.#filter, end, page + 1);
    this.#earlier = this.#shown.length > page ? this.#shown.shift() : undefined;
  }

  /**
   * @param {View} view
   * @param {number} seq
   */
  #drawEntries(view, seq) {
    /** @type {Storyteller | undefined} */
    let teller;
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const update of this.#shown) {
      const undone = this.#index.isUndone(update.seq, seq);
      const key = `${update.seq} ${undone}`;
      this.#drawn.set(
        key,
        before.get(key) ?? (teller ??= new Storyteller(view, this.#ruleSet)).entry(update, undone, this.checkRoll),
      );
    }
    for (const [key, entry] of before) if (!this.#drawn.has(key)) entry.remove();
    arrange(this.#entries, [...this.#drawn.values()]);
  }

  #entryBeingRead() {
    if (!this.#isScrolled) return undefined;
    const { top, bottom } = this.#scroller.getBoundingClientRect();
    return [...this.#drawn.values()].find((entry) => {
      const box = entry.getBoundingClientRect();
      return box.bottom > top && box.top < bottom;
    });
  }

  /**
   * Makes a change, and scrolls so that `anchor` has not moved on the screen.
   * @param {Element | undefined} anchor
   * @param {() => void} change
   */
  #holdingStill(anchor, change) {
    const before = anchor?.getBoundingClientRect().top ?? 0;
    change();
    const moved = anchor?.isConnected ? anchor.getBoundingClientRect().top - before : 0;
    if (moved !== 0) this.#scroller.scrollTop += moved;
  }

  /**
   * A roll that is being read back opens downwards, from under the finger.
   * @param {MouseEvent} event
   */
  #unfold(event) {
    const summary = /** @type {Element} */ (event.target).closest("summary");
    const details = summary?.parentElement;
    if (!summary || !(details instanceof HTMLDetailsElement)) return;
    event.preventDefault();
    this.#holdingStill(this.#isScrolled ? summary : undefined, () => (details.open = !details.open));
    summary.scrollIntoView({ block: "nearest" });
  }

  /** @param {number[]} pages */
  #turnTo(pages) {
    this.#pages = pages;
    this.#scroller.scrollTop = 0;
    this.#draw();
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
    const reached = Math.max(view.round, this.#index.lastRound(this.#moment?.seq));
    const rounds = Array.from({ length: reached }, (_, index) => `${index + 1}`);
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
