/**
 * @import { FightStream } from "../net/fight.js"
 * @import { RuleSet } from "../protocol.js"
 * @import { Row } from "./roster-entries.js"
 * @typedef {(combatants: object[], isAll: boolean) => Promise<void>} AddSome
 */
import { button, hint } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { form } from "../ui/form.js";
import { reasonOf } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { Bestiary } from "./bestiary.js";
import { namesOnJoining } from "./namesakes.js";
import { RosterEntries } from "./roster-entries.js";
import { HiddenTicks } from "./roster-hiding.js";
import { RosterPreview } from "./roster-preview.js";
import { NO_SIDE } from "./roster-reader.js";
import { RosterSource } from "./roster-source.js";
import { drawSideChoice, FOES, PARTY } from "./sides.js";

const TYPING_PAUSE_MS = 350;
const ADD_ALL = "Add them all";

/** One box for whatever is pasted or dropped, with a preview of how the server reads it. */
export class RosterForm {
  #sources = html("div", { class: "stack" });
  #status = html("div", { class: "stack" });
  #head = html("div", { class: "row preview-head" });
  #remarks = html("div", { class: "stack" });
  #preview;
  #source;
  #entries;
  #bestiary;
  #side;
  #ticks;
  /** Whether the source must be read again, and not only its entries. */
  #isStale = true;
  /** @type {Promise<boolean> | null} The latest reading, and whether it went well. Null while the GM types. */
  #reading = null;
  #problem = "";
  #pause = 0;
  #fight;
  #ruleSet;
  #add;

  /**
   * @param {FightStream} fight
   * @param {RuleSet | null} ruleSet
   * @param {AddSome} add
   */
  constructor(fight, ruleSet, add) {
    this.#fight = fight;
    this.#ruleSet = ruleSet;
    this.#add = add;
    const key = `${fight.id}/form/roster`;
    this.#source = new RosterSource((isAnother) => this.#sourceChanged(isAnother), `${key}/source`);
    this.#entries = new RosterEntries(`${key}/entries`);
    this.#bestiary = new Bestiary(this.#entries, () => this.#readSoon());
    this.#side = new Drafts(() => this.#draw(), `${key}/side`).draft("side", "");
    this.#ticks = new HiddenTicks(() => this.#drawPreview(), `${key}/hidden`);
    const fields = [...(ruleSet?.sheet ?? []), ...(ruleSet?.figures ?? [])];
    this.#preview = new RosterPreview(fields, (row, figure, text) => {
      this.#entries.mend(row, figure, text);
      this.#readSoon();
    });
    const parts = [this.#sources, this.#status, this.#bestiary.element];
    this.element = form([...parts, this.#head, this.#preview.element, this.#remarks], ADD_ALL, () => this.#addAll());
    // The form's complaint was about what is now being changed.
    const withdraw = () => this.element.querySelector(".form-foot .problem")?.replaceChildren();
    for (const type of ["input", "click"]) this.element.addEventListener(type, withdraw);
  }

  /** @param {File | string} [dropped] */
  show(dropped) {
    if (typeof dropped === "string") this.#source.paste(dropped);
    else if (dropped) this.#source.chooseFile(dropped);
    else if (this.#problem || !this.#reading) this.#readSoon();
    this.#draw();
  }

  /** A campaign's party has one side, and nobody in it is hidden. */
  get #isParty() {
    return this.#fight.kind === "campaign";
  }

  /** @param {boolean} isAnother */
  #sourceChanged(isAnother) {
    this.#isStale = true;
    if (isAnother || this.#source.isEmpty) {
      this.#entries.clear();
      this.#bestiary.clearSearch();
      this.#drawPreview();
    }
    this.#readSoon();
  }

  /** The preview waits for the reading, since a long one is too slow to draw at every key. */
  #readSoon() {
    clearTimeout(this.#pause);
    this.#reading = null;
    this.#problem = "";
    if (!this.#source.isEmpty) this.#pause = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
    this.#drawSource();
  }

  /** A reading that is overtaken by a change shows nothing. */
  #read() {
    clearTimeout(this.#pause);
    const isLatest = () => reading === this.#reading;
    const read = async () => {
      if (this.#isStale) {
        const opened = await this.#source.read(this.#fight, this.#entries.seed);
        if (!isLatest()) return false;
        this.#isStale = false;
        this.#entries.open(opened);
      }
      const rows = await this.#entries.read(this.#fight);
      if (!isLatest()) return false;
      this.#entries.rows = rows;
      this.#ticks.follow(rows);
      return true;
    };
    const fail = (/** @type {unknown} */ error) => {
      if (isLatest()) this.#problem = reasonOf(error);
      return false;
    };
    /** @type {Promise<boolean>} */
    const reading = read()
      .catch(fail)
      .finally(() => this.#draw());
    return (this.#reading = reading);
  }

  #draw() {
    this.#drawSource();
    this.#drawPreview();
  }

  #drawSource() {
    const { opened } = this.#entries;
    const sideChoice = !this.#isParty && drawSideChoice("Side, where the list gives none", this.#fight.view, this.#side);
    render(this.#sources, this.#source.draw(this.#fight, sideChoice, this.#ruleSet?.example));
    render(
      this.#status,
      this.#problem && html("p", { class: "problem", role: "alert" }, this.#problem),
      !this.#problem &&
        !opened &&
        !this.#source.isEmpty &&
        html("p", { class: "soft", role: "status" }, "Reading…"),
      opened && this.#source.drawQuestions(opened),
    );
    this.#bestiary.draw();
  }

  #drawPreview() {
    const isOutdated = this.#problem && this.#isStale;
    const [rows, sheets] = isOutdated ? [[], []] : [this.#entries.rows, this.#sheets()];
    const names = namesOnJoining(sheets, this.#fight.view);
    const ticks = this.#ticks.of(rows);
    const joiners = sheets.map(({ side, hp }, at) => ({
      name: names[at],
      side: side === NO_SIDE ? "no side yet" : side,
      hp,
      hidden: this.#isParty ? null : ticks[at],
    }));
    this.#drawHead(rows, sheets.length);
    this.#preview.draw(
      rows,
      rows.map(({ reading }) => joiners.splice(0, reading.combatants.length)),
    );
    render(
      this.#remarks,
      sheets.some(({ name }, at) => name !== names[at]) &&
        hint("A name that is taken gets the next free number."),
      !isOutdated && this.#drawRemarks(),
    );
    const words = sheets.length > 0 && rows.some(isBad) ? `Add the ${sheets.length} that can be read` : ADD_ALL;
    render(/** @type {Element} */ (this.element.querySelector(".form-foot .primary")), words);
  }

  /**
   * @param {Row[]} rows
   * @param {number} count Of their combatants.
   */
  #drawHead(rows, count) {
    const bad = rows.filter(isBad).length;
    const title = `Read as ${counted(count, "combatant")}${bad ? `, and ${bad} to mend` : ""}`;
    const roll = () => {
      this.#entries.rollAgain();
      this.#readSoon();
    };
    this.#head.hidden = rows.length === 0;
    render(
      this.#head,
      rows.length > 0 && html("h3", { "aria-live": "polite" }, title),
      rows.some(({ reading }) => reading.can_roll) && button("Roll hit points", roll, { class: "small" }),
    );
  }

  #drawRemarks() {
    const { opened, addedCount } = this.#entries;
    if (!opened) return null;
    const remarks = [...opened.notes];
    if (opened.ignored.length > 0) remarks.push(`Columns left out: ${opened.ignored.join(", ")}.`);
    if (addedCount > 0)
      remarks.unshift(`The other ${addedCount === 1 ? "entry has" : "entries have"} been added.`);
    return remarks.map((remark) => hint(isolated(remark)));
  }

  /** All who could be read, as they would be added. */
  #sheets() {
    const sheets = this.#entries.rows.flatMap((row) =>
      row.reading.combatants.map((sheet) => ({ ...sheet, side: this.#sideOf(row, String(sheet.side)) })),
    );
    const ticks = this.#ticks.of(this.#entries.rows);
    return sheets.map(
      (sheet, at) => /** @type {Record<string, any>} */ ({ ...sheet, hidden: !this.#isParty && ticks[at].get() }),
    );
  }

  /**
   * Monsters are foes, unless the fight has other sides. For a plain list a guess might make heroes of goblins.
   * @param {Row} row
   * @param {string} given
   */
  #sideOf({ entry }, given) {
    if (given !== NO_SIDE) return given;
    if (this.#isParty) return this.#fight.view.sides[0] ?? PARTY;
    const sides = new Set(Object.values(this.#fight.view.combatants).map(({ side }) => side.toLowerCase()));
    const isMonster = entry.is_stat_block !== false || this.#entries.opened?.is_bestiary;
    return this.#side.get().trim() || (isMonster && (sides.size < 2 || sides.has(FOES)) ? FOES : NO_SIDE);
  }

  async #addAll() {
    if (this.#source.isEmpty) throw new Error("Paste a list or choose a file first.");
    const knownBad = this.#entries.rows.filter(isBad).length;
    if (this.#problem) this.#readSoon();
    if (!(await (this.#reading ?? this.#read()))) return;
    const { rows, opened } = this.#entries;
    const [good, sheets] = [rows.filter((row) => !isBad(row)), this.#sheets()];
    if (sheets.length === 0) {
      const undone = opened?.unclear_ac ? "Say which way the AC counts" : "Mend what is marked";
      throw new Error(rows.some(isBad) ? `${undone} first.` : "Pick at least one first.");
    }
    // The button did not yet say that some would be left behind.
    if (rows.length - good.length > knownBad) return;
    if (sheets.some(({ side }) => side === NO_SIDE))
      throw new Error("Which side are they on? Pick one above.");
    await this.#add(sheets, good.length === rows.length);
    this.#entries.markAdded(good);
    if (good.length === rows.length) this.#empty();
    this.#draw();
  }

  #empty() {
    this.#source.chooseFile(undefined);
    this.#side.set("");
    this.#ticks.clear();
  }
}

/** @param {Row} row */
function isBad({ reading, mends }) {
  return reading.problems.length > 0 && mends.count?.trim() !== "0";
}
