/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Opened } from "./roster-reader.js"
 */
import { button, dropdown, labelled, textbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { readBestiary, readCommonFoes, readFile } from "./roster-reader.js";

/** No bestiary has this name. */
const COMMON_FOES = " common";
const FEWEST_ROWS = 4;
const MOST_ROWS = 8;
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
/** @type {[answer: string, label: string][]} */
const AC_ANSWERS = [
  ["20", "Up, and 10 or 11 is bare"],
  ["19", "Up, as in Old-School Essentials"],
  ["down", "Down, as here"],
];
/** @type {[answer: string, label: string][]} */
const MORALE_ANSWERS = [
  ["2d10", "2d10, as in AD&D"],
  ["2d6", "2d6, as in B/X"],
];

/** What is to be read: a text, a file, the common foes or a campaign's bestiary; and what the GM has said of it. */
export class RosterSource {
  /** @type {File | undefined} Stands in for the text, until there is text again. */
  #file;
  /** The name of the bestiary that is chosen, if one is. */
  #bestiary;
  #drafts;
  #text;
  #encoding;
  #armourClass;
  #morale;
  #changed;

  /**
   * @param {(isAnother: boolean) => void} changed With whether it is another source altogether.
   * @param {string} key Under which all but a file outlasts a reload.
   */
  constructor(changed, key) {
    this.#changed = changed;
    this.#drafts = new Drafts(() => changed(false), key);
    this.#bestiary = this.#drafts.draft("bestiary", "");
    this.#text = this.#drafts.draft("text", "");
    this.#encoding = this.#drafts.draft("encoding", "");
    this.#armourClass = this.#drafts.draft("ac", "");
    this.#morale = this.#drafts.draft("morale", "");
  }

  get isEmpty() {
    return !this.#file && !this.#bestiary.get() && !this.#text.get().trim();
  }

  /** @param {string} text */
  paste(text) {
    this.#replace(text);
  }

  /** @param {File | undefined} file */
  chooseFile(file) {
    this.#replace("", file);
  }

  /**
   * @param {FightStream} fight
   * @param {number} seed
   */
  read(fight, seed) {
    const bestiary = this.#bestiary.get();
    if (bestiary) return bestiary === COMMON_FOES ? readCommonFoes(fight) : readBestiary(fight, bestiary);
    const counting = this.#armourClass.get();
    return readFile(fight, this.#file ?? new Blob([this.#text.get()]), {
      seed: String(seed),
      encoding: this.#file ? this.#encoding.get() : "utf-8",
      morale_dice: this.#morale.get(),
      ...(counting === "down" ? { descending_ac: "true" } : { ascending_ac: counting }),
    });
  }

  /**
   * @param {FightStream} fight
   * @param {Node | false} sideChoice
   * @param {string} [example]
   */
  draw(fight, sideChoice, example) {
    const rows = Math.max(FEWEST_ROWS, this.#text.get().split("\n", MOST_ROWS).length);
    const typed = { get: this.#text.get, set: (/** @type {string} */ text) => this.#type(text) };
    const box = textbox(
      typed,
      { class: "pasted", rows, spellcheck: "false", placeholder: example },
      "textarea",
    );
    const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: picker }) => {
      this.chooseFile(picker.files?.[0]);
      picker.value = ""; // Or the same file, mended and chosen again, would not be read.
    };
    const picker = html(
      "label",
      { class: "file-picker" },
      "Choose or drop a file",
      html("input", { type: "file", onchange }),
    );
    const kept = Object.keys(fight.campaign?.view.bestiaries ?? {});
    const bestiaries = (fight.kind === "fight" ? [COMMON_FOES, ...kept] : []).map((name) => {
      const isChosen = this.#bestiary.get() === name;
      const choose = () => this.#replace("", undefined, isChosen ? "" : name);
      return button(name === COMMON_FOES ? "Common foes" : isolated(name), choose, { "aria-pressed": isChosen });
    });
    const encodings = dropdown(ENCODING_LABEL, ENCODINGS, this.#encoding.get(), this.#encoding.set);
    const about = "Or a module's page, a monster's entry, a spreadsheet's cells or another program's export.";
    return [
      this.#file || this.#bestiary.get()
        ? html("div", { "data-key": "box", class: "idle" }, labelled("Paste a list", box))
        : html("div", { "data-key": "box" }, labelled("Paste a list", box, about)),
      html(
        "div",
        { class: "halves" },
        html(
          "div",
          { class: "stack" },
          html("div", { class: "row" }, picker, bestiaries),
          this.#file && html("p", { class: "soft" }, "From ", isolated(this.#file.name)),
          this.#file && labelled(ENCODING_LABEL, encodings),
        ),
        sideChoice,
      ),
    ];
  }

  /**
   * Each is asked once for the whole file, and stays so that the answer can be changed.
   * @param {Opened} opened
   */
  drawQuestions({ unclear_ac: ac, unclear_morale: morale }) {
    const about = (/** @type {string | null} */ example) => (example ? `, such as “${example}”` : "");
    return [
      (ac || this.#armourClass.get()) &&
        drawQuestion(`Which way does this AC count${about(ac)}?`, AC_ANSWERS, this.#armourClass, true),
      (morale || this.#morale.get()) &&
        drawQuestion(`What is this morale checked on${about(morale)}?`, MORALE_ANSWERS, this.#morale, false),
    ];
  }

  /** @param {string} text */
  #type(text) {
    const old = this.#text.get();
    // An answer is about one text: it outlasts a change to that, and not another pasted over it.
    const isEdit =
      old && text && (text.startsWith(old.slice(0, 20)) || Math.abs(text.length - old.length) < 2);
    if (isEdit) this.#text.set(text);
    else this.#replace(text);
  }

  /**
   * @param {string} text
   * @param {File} [file]
   * @param {string} [bestiary]
   */
  #replace(text, file, bestiary = "") {
    const isAnother = Boolean(file || bestiary || this.#file || this.#bestiary.get());
    this.#file = file;
    this.#bestiary.set(bestiary);
    for (const answer of [this.#encoding, this.#armourClass, this.#morale]) answer.set("");
    this.#text.set(text);
    this.#changed(isAnother);
  }
}

/**
 * @param {string} question
 * @param {[answer: string, label: string][]} answers
 * @param {import("../ui/drafts.js").Draft<string>} chosen
 * @param {boolean} isNeeded
 */
function drawQuestion(question, answers, chosen, isNeeded) {
  const choices = answers.map(([answer, label]) =>
    button(label, () => chosen.set(answer), { class: "small", "aria-pressed": chosen.get() === answer }),
  );
  return html(
    "fieldset",
    { class: isNeeded && !chosen.get() ? "question caution" : "question", "data-key": answers[0][0] },
    html("legend", {}, isolated(question)),
    html("div", { class: "row" }, choices),
  );
}
