/**
 * @import { FightStream } from "../net/fight.js"
 * @import { RuleSet } from "../protocol.js"
 * @import { Add } from "./add-combatants.js"
 * @import { Roster } from "./roster-preview.js"
 */
import { dropdown, labelled, textbox } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { readBase64 } from "../ui/files.js";
import { form } from "../ui/form.js";
import { reasonOf } from "../ui/notices.js";
import { namesOnJoining } from "./namesakes.js";
import { drawRosterPreview } from "./roster-preview.js";
import { drawSideChoice } from "./sides.js";

const TYPING_PAUSE_MS = 350;
const FEWEST_ROWS = 4;
const MOST_ROWS = 10;
/** Stands for the side until the GM has picked one. A guess would make heroes of the goblins. */
const NO_SIDE = "?";
const ENCODING_LABEL = "Encoding, if names look wrong";
/** @type {[codec: string, label: string][]} */
const ENCODINGS = [
  ["", "Detect it"],
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["cp1252", "Western (cp1252)"],
  ["mac-roman", "Western, old Mac (mac-roman)"],
  ["cp1250", "Central European (cp1250)"],
  ["cp1257", "Baltic (cp1257)"],
  ["cp1251", "Cyrillic (cp1251)"],
  ["cp1253", "Greek (cp1253)"],
  ["cp1254", "Turkish (cp1254)"],
  ["cp1255", "Hebrew (cp1255)"],
  ["cp1256", "Arabic (cp1256)"],
  ["cp874", "Thai (cp874)"],
  ["cp932", "Japanese, Shift-JIS (cp932)"],
  ["cp949", "Korean (cp949)"],
  ["gb18030", "Chinese, simplified (gb18030)"],
  ["cp950", "Chinese, traditional (cp950)"],
];

/** A pasted list or a file, with a preview of how the server reads it. */
export class RosterForm {
  #sources = html("div", { class: "stack" });
  #preview = html("div", { class: "stack" });
  element = form([this.#sources, this.#preview], "Add them all", () => this.#addAll());

  #drafts = new Drafts(() => this.#readSoon());
  #text = this.#drafts.draft("text", "");
  #encoding = this.#drafts.draft("encoding", "");
  #side = this.#drafts.draft("side", "");
  /** Which rows are ticked as hidden. They outlast each reading, or mending a figure would give an ambush away. */
  #ticks = new Drafts(() => this.#drawPreview());
  /** @type {Roster | null} The last that could be read. */
  #roster = null;
  /** @type {File | undefined} Stands in for the text, until there is text again. */
  #file;
  /** @type {Promise<Roster | null> | null} The latest reading, which is null if it failed. */
  #reading = null;
  #pause = 0;
  #fight;
  #fields;
  #example;
  #add;

  /**
   * @param {FightStream} fight
   * @param {RuleSet | null} ruleSet
   * @param {Add} add
   */
  constructor(fight, ruleSet, add) {
    this.#fight = fight;
    this.#fields = ruleSet ? [...ruleSet.sheet, ...ruleSet.figures] : [];
    this.#example = ruleSet?.example;
    this.#add = add;
  }

  /**
   * Reads whatever it holds afresh, since the fight may have changed meanwhile.
   * @param {File} [dropped]
   */
  show(dropped) {
    if (dropped) this.#chooseFile(dropped);
    else this.#drawSources();
    if (this.#hasSource) this.#read();
  }

  get #hasSource() {
    return Boolean(this.#file || this.#text.get().trim());
  }

  #drawSources() {
    const rows = Math.max(FEWEST_ROWS, this.#text.get().split("\n", MOST_ROWS).length);
    const pasted = { class: "pasted", rows, wrap: "off", spellcheck: "false", placeholder: this.#example };
    const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      this.#chooseFile(event.currentTarget.files?.[0]);
    const picker = html("input", { type: "file", onchange });
    const encodings = dropdown(ENCODING_LABEL, ENCODINGS, this.#encoding.get(), (codec) =>
      this.#encoding.set(codec),
    );
    render(
      this.#sources,
      labelled(
        "Paste a list",
        textbox(this.#text, pasted, "textarea"),
        "Cells from a spreadsheet, CSV, a Markdown table or JSON. The first row names the columns.",
      ),
      html(
        "div",
        { class: "halves" },
        labelled("Or choose or drop a file", picker),
        drawSideChoice("Side, where the list gives none", this.#fight.view, this.#side),
      ),
      this.#file && labelled(ENCODING_LABEL, encodings),
    );
    // `render` cannot draw a picker's file, and it must not name one that is no longer in use.
    const shown = /** @type {HTMLInputElement} */ (this.#sources.querySelector("[type=file]"));
    if (shown.files?.[0] !== this.#file) shown.value = "";
  }

  /** @param {File | undefined} file */
  #chooseFile(file) {
    this.#file = file;
    this.#text.set("");
    this.#encoding.set("");
  }

  #readSoon() {
    if (this.#text.get()) this.#file = undefined;
    this.#drawSources();
    // The form's complaint was about what has just been changed.
    this.element.querySelector(":scope > .problem")?.replaceChildren();
    clearTimeout(this.#pause);
    this.#reading = null;
    if (this.#hasSource) this.#pause = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
    else render(this.#preview);
  }

  #read() {
    clearTimeout(this.#pause);
    /** @type {Promise<Roster | null>} */
    const reading = this.#request().then(
      (roster) => {
        if (reading === this.#reading) this.#showRoster(roster);
        return roster;
      },
      (error) => {
        const problem = html("p", { class: "problem", role: "alert" }, reasonOf(error));
        if (reading === this.#reading) render(this.#preview, problem);
        return null;
      },
    );
    return (this.#reading = reading);
  }

  /** @returns {Promise<Roster>} */
  async #request() {
    const source = this.#file
      ? { data: await readBase64(this.#file), encoding: this.#encoding.get() || undefined }
      : { text: this.#text.get() };
    return this.#fight.request("roster", { ...source, side: this.#side.get().trim() || NO_SIDE });
  }

  /** @param {Roster} roster */
  #showRoster(roster) {
    for (const [from, to] of this.#roster ? renamedRows(this.#roster, roster) : []) {
      if (this.#ticks.draft(from, false).get()) this.#ticks.draft(to, false).set(true);
    }
    this.#roster = roster;
    this.#drawPreview();
  }

  #drawPreview() {
    const roster = this.#roster;
    if (!roster) return;
    const names = namesOnJoining(this.#sheetsOf(roster), this.#fight.view);
    render(this.#preview, drawRosterPreview(roster, names, this.#fields, this.#ticksOf(roster)));
  }

  /** @param {Roster} roster */
  #sheetsOf(roster) {
    const ticks = this.#ticksOf(roster);
    return roster.combatants.map((combatant, row) => ({ ...combatant, hidden: ticks[row].get() }));
  }

  /** @param {Roster} roster */
  #ticksOf(roster) {
    return rowNames(roster).map((name, row) =>
      this.#ticks.draft(name, roster.combatants[row].hidden === true),
    );
  }

  async #addAll() {
    if (!this.#hasSource) throw new Error("Paste a list or choose a file first.");
    const roster = await (this.#reading ?? this.#read());
    if (!roster) return;
    if (roster.combatants.some(({ side }) => side === NO_SIDE))
      throw new Error("Which side are they on? Pick one above.");
    await this.#add(this.#sheetsOf(roster));
  }
}

/**
 * A name for each row that no other has, and that holds when rows are added round it.
 * @param {Roster} roster
 */
function rowNames({ combatants }) {
  const counts = new Map();
  return combatants.map(({ name }) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${counts.get(name)} ${name}`;
  });
}

/**
 * The old and new names of the rows that have kept their place and figures, and changed only their name.
 * @param {Roster} before
 * @param {Roster} after
 */
function renamedRows(before, after) {
  const [old, names] = [rowNames(before), rowNames(after)];
  /** @type {(roster: Roster, row: number) => string} */
  const figures = ({ combatants }, row) => JSON.stringify({ ...combatants[row], id: null, name: null });
  return names.flatMap((name, row) =>
    !old.includes(name) && !names.includes(old[row]) && figures(before, row) === figures(after, row)
      ? [[old[row], name]]
      : [],
  );
}
