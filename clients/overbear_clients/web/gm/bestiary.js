/**
 * @import { RosterEntries } from "./roster-entries.js"
 * @import { Entry, Opened } from "./roster-reader.js"
 */
import { button, hint, labelled, textbox } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";

const MOST_SHOWN = 100;
const LONGEST_SEARCHED = 60;
const COLUMNS = { hp: "Hit points", ac: "AC", damage: "Damage" };

/** A bestiary's entries, to search and pick from. */
export class Bestiary {
  element = html("div", { class: "stack bestiary" });

  #search = new Drafts(() => this.draw()).draft("search", "");
  /** @type {WeakMap<Opened, {name: string, rest: string}[]>} */
  #words = new WeakMap();
  #entries;
  #picked;

  /**
   * @param {RosterEntries} entries
   * @param {() => void} picked
   */
  constructor(entries, picked) {
    this.#entries = entries;
    this.#picked = picked;
  }

  clearSearch() {
    this.#search.set("");
  }

  draw() {
    const { opened } = this.#entries;
    this.element.hidden = !opened?.is_bestiary;
    if (!opened?.is_bestiary) return render(this.element);
    const found = this.#matches(opened);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (found.length > 0 && this.#search.get().trim()) this.#change(found[0], 1);
    };
    const columns = Object.entries(COLUMNS).filter(([name]) =>
      opened.readings.some(({ figures }) => figures[name]),
    );
    const headings = [["name", "Name"], ...columns, ["count", "How many"]];
    const head = html(
      "tr",
      {},
      headings.map(([name, label]) => html("th", { scope: "col", class: name }, label)),
    );
    const rows = found.slice(0, MOST_SHOWN).map((index) => this.#drawRow(opened, index, columns));
    const table = html("table", {}, html("thead", {}, head), html("tbody", {}, rows));
    const box = textbox(this.#search, { type: "search", autocomplete: "off", onkeydown });
    render(
      this.element,
      labelled(`Search ${opened.entries.length.toLocaleString("en")} entries`, box),
      found.length > 0 ? html("div", { class: "scrolls" }, table) : hint("None has those words."),
      found.length > MOST_SHOWN && hint(`These are the first ${MOST_SHOWN}. Search for the others.`),
    );
  }

  /**
   * Those with every word in the name come before those with some in another cell.
   * @param {Opened} opened
   */
  #matches(opened) {
    const words =
      this.#words.get(opened) ?? opened.entries.map((entry, index) => wordsOf(entry, nameAt(opened, index)));
    this.#words.set(opened, words);
    const wanted = plain(this.#search.get()).split(/[\s,]+/);
    const hasAll = (/** @type {string} */ text) => wanted.every((word) => text.includes(word));
    const ranks = words.map(({ name, rest }) =>
      name === wanted.join(" ") ? 3 : hasAll(name) ? 2 : +hasAll(rest),
    );
    return [...ranks.keys()]
      .filter((index) => ranks[index] > 0)
      .sort((one, other) => ranks[other] - ranks[one]);
  }

  /**
   * @param {Opened} opened
   * @param {number} index
   * @param {[name: string, label: string][]} columns
   */
  #drawRow(opened, index, columns) {
    const { figures, problems } = opened.readings[index];
    const [name, count] = [nameAt(opened, index), this.#entries.countAt(index)];
    const family = opened.entries[index].cells.find(([heading]) => /^(title|family)$/i.test(heading))?.[1];
    const remarks = [
      family !== name && family,
      problems.some((each) => !each.is_question) && "needs mending",
    ];
    const step = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ verb) =>
      button(sign, () => this.#change(index, by), {
        class: "square small",
        "aria-label": `${verb} ${name}`,
        "data-repeats": true,
        "data-key": verb,
        disabled: count + by < 0,
      });
    return html(
      "tr",
      { "data-key": index, class: count > 0 ? "picked" : null },
      html(
        "th",
        { scope: "row" },
        isolated(name),
        " ",
        html("small", {}, isolated(remarks.filter(Boolean).join(", "))),
      ),
      columns.map(([figure]) => html("td", { class: figure }, isolated(figures[figure] ?? ""))),
      html(
        "td",
        {},
        html(
          "div",
          { class: "stepper" },
          step(-1, "−", "Drop one"),
          html("b", {}, count),
          step(1, "+", "Add one"),
        ),
      ),
    );
  }

  /**
   * @param {number} index
   * @param {number} by
   */
  #change(index, by) {
    this.#entries.pick(index, this.#entries.countAt(index) + by);
    this.#picked();
  }
}

/**
 * @param {Opened} opened
 * @param {number} index
 */
function nameAt({ entries, readings }, index) {
  return readings[index].figures.name ?? entries[index].place;
}

/**
 * @param {Entry} entry
 * @param {string} name
 */
function wordsOf({ cells }, name) {
  const short = cells.map(([, text]) => text).filter((text) => text.length <= LONGEST_SEARCHED);
  return { name: plain(name), rest: plain(short.join(" ")) };
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
