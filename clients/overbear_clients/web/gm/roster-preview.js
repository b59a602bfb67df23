/**
 * @import { Field } from "../protocol.js"
 * @import { Draft } from "../ui/drafts.js"
 * @import { Row } from "./roster-entries.js"
 * @typedef {{name: string, side: string, hp: unknown, hidden: Draft<boolean> | null}} Joiner As he would join.
 * @typedef {(key: string, figure: string, text: string) => void} Mend
 */
import { checkbox, textbox } from "../ui/controls.js";
import { arrange, classes, html, isolated, render } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { givenText } from "./roster-entries.js";

/** @type {Record<string, string>} */
const LABELS = { count: "How many", hit_dice: "Hit dice", damage: "Damage", weapons: "Other weapons" };
/** These are shown in each combatant's own row, or in a box of their own. */
const ELSEWHERE = ["id", "side", "hidden", "note"];
/** The server's stand-in for a line break, in a figure's text. */
const NEW_LINE = " ¶ ";
const WIDEST = 44;

/** Each entry as it was given, beside what was understood of it. */
export class RosterPreview {
  element = html("table", { class: "roster-preview", hidden: true });

  /** @type {Map<string, {body: HTMLElement, shows: string, joiners: Joiner[]}>} By the key of their row. */
  #drawn = new Map();
  #fields;
  #mend;

  /**
   * @param {Field[]} fields
   * @param {Mend} mend
   */
  constructor(fields, mend) {
    this.#fields = fields;
    this.#mend = mend;
  }

  /**
   * Only the entries that have changed are drawn again, since there may be hundreds.
   * @param {Row[]} rows
   * @param {Joiner[][]} joiners Those of each row.
   */
  draw(rows, joiners) {
    const keys = new Set(rows.map(({ key }) => key));
    for (const [key, { body }] of this.#drawn) {
      if (keys.has(key)) continue;
      body.remove();
      this.#drawn.delete(key);
    }
    arrange(
      this.element,
      rows.map((row, index) => this.#drawEntry(row, joiners[index])),
    );
    this.element.hidden = rows.length === 0;
  }

  /**
   * @param {Row} row
   * @param {Joiner[]} joiners
   */
  #drawEntry(row, joiners) {
    const drawn = this.#drawn.get(row.key) ?? { body: html("tbody"), shows: "", joiners };
    const ticked = joiners.map((joiner) => ({ ...joiner, hidden: joiner.hidden?.get() }));
    const shows = JSON.stringify([row.reading, row.mends, ticked]);
    if (shows !== drawn.shows) {
      const labelOf = (/** @type {string} */ name) =>
        LABELS[name] ?? this.#fields.find((field) => field.name === name)?.label ?? titled(name);
      const given = html("p", { class: "given", tabindex: 0 }, isolated(givenText(row.entry)));
      const panes = html("div", { class: "panes" }, drawUnderstood(row, labelOf, this.#mend), given);
      render(
        drawn.body,
        joiners.map((joiner, at) => drawJoiner(joiner, (isHidden) => drawn.joiners[at].hidden?.set(isHidden))),
        html("tr", { "data-key": "figures" }, html("td", { colspan: 3 }, panes)),
      );
    }
    this.#drawn.set(row.key, Object.assign(drawn, { shows, joiners }));
    return drawn.body;
  }
}

/**
 * @param {Joiner} joiner
 * @param {(isHidden: boolean) => void} hide
 */
function drawJoiner({ name, side, hp, hidden }, hide) {
  const label = ["Hide", html("span", { class: "unseen" }, ` ${name}`)];
  return html(
    "tr",
    { class: "joiner" },
    html("th", { scope: "row" }, isolated(name)),
    html("td", {}, `${hp} hp · `, isolated(side)),
    html("td", {}, hidden && checkbox(label, hidden.get(), hide)),
  );
}

/**
 * @param {Row} row
 * @param {(figure: string) => string} labelOf
 * @param {Mend} mend
 */
function drawUnderstood({ key, reading, mends }, labelOf, mend) {
  const { figures, guesses, problems, left_out: leftOut } = reading;
  const draftOf = (/** @type {string} */ figure) => ({
    get: () => (mends[figure] ?? figures[figure] ?? "").replaceAll(NEW_LINE, "\n"),
    set: (/** @type {string} */ text) => mend(key, figure, text.replaceAll("\n", NEW_LINE)),
  });
  const faulty = problems.map(({ figure }) => figure);
  const names = [...new Set(["name", ...Object.keys(figures), ...Object.keys(mends)])];
  const boxes = names
    .filter(
      (name) => !ELSEWHERE.includes(name) || (name !== "note" && (faulty.includes(name) || name in mends)),
    )
    .map((name) => drawFigure(name, labelOf(name), draftOf(name), guesses[name], faulty.includes(name)));
  const reasons = Object.entries(guesses).map(([name, why]) => `${labelOf(name)}: ${why}`);
  const note = textbox(draftOf("note"), { rows: 4, "aria-label": "GM's note" }, "textarea");
  return html(
    "div",
    { class: "understood" },
    html("div", { class: "figures", "data-key": "figures" }, boxes),
    problems.map(({ message, is_question: isQuestion }) =>
      html(
        "p",
        { class: isQuestion ? "soft" : "problem" },
        isQuestion ? "Its AC waits for your answer above." : isolated(message),
      ),
    ),
    leftOut.map((why) => html("p", { class: "caution" }, isolated(why))),
    reasons.length > 0 && html("p", { class: "soft" }, isolated(`Guessed. ${reasons.join(". ")}.`)),
    ("note" in figures || "note" in mends) && html("details", {}, html("summary", {}, "GM's note"), note),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Draft<string>} draft
 * @param {string | undefined} guess Why it is one.
 * @param {boolean} isFaulty
 */
function drawFigure(name, label, draft, guess, isFaulty) {
  const box = textbox(draft, {
    size: Math.min(Math.max(draft.get().length + 1, 3), WIDEST),
    autocomplete: "off",
    spellcheck: "false",
    "aria-invalid": isFaulty,
    "aria-description": guess && `A guess: ${guess}`,
    // Enter means that this figure is done, and not that they all are.
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") event.preventDefault();
    },
  });
  const mark = guess && html("span", { "aria-hidden": true }, " ?");
  return html(
    "label",
    { class: classes("figure", guess && "guess"), "data-key": name, title: guess },
    html("span", {}, label, mark),
    box,
  );
}
