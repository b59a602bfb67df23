/**
 * @import { Field } from "../protocol.js"
 * @import { Draft } from "../ui/drafts.js"
 * @import { Row } from "./roster-entries.js"
 * @typedef {{name: string, side: string, hp: unknown, hidden: Draft<boolean>}} Joiner As he would join.
 * @typedef {(key: string, figure: string, text: string) => void} Mend
 */
import { checkbox, textbox } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { givenText } from "./roster-entries.js";

/** @type {Record<string, string>} */
const LABELS = { count: "How many", hit_dice: "Hit dice", damage: "Damage", weapons: "Other weapons" };
/** These are shown in each combatant's own row, or in a box of their own. */
const ELSEWHERE = ["id", "side", "hidden", "note"];
/** The server's stand-in for a line break, in a figure's text. */
const NEW_LINE = " ¶ ";
const WIDEST = 44;

/**
 * Each entry as it was given, beside what was understood of it.
 * @param {Row[]} rows
 * @param {Joiner[][]} joiners Those of each row.
 * @param {Field[]} fields
 * @param {Mend} mend
 */
export function drawRosterPreview(rows, joiners, fields, mend) {
  const labelOf = (/** @type {string} */ name) =>
    LABELS[name] ?? fields.find((field) => field.name === name)?.label ?? titled(name);
  const entries = rows.map((row, index) => {
    const given = html("p", { class: "given", tabindex: 0 }, isolated(givenText(row.entry)));
    const panes = html("div", { class: "panes" }, drawUnderstood(row, labelOf, mend), given);
    return html(
      "tbody",
      { "data-key": row.key },
      joiners[index].map(drawJoiner),
      html("tr", { "data-key": "figures" }, html("td", { colspan: 3 }, panes)),
    );
  });
  return html("table", { class: "roster-preview" }, entries);
}

/** @param {Joiner} joiner */
function drawJoiner({ name, side, hp, hidden }) {
  const label = ["Hide", html("span", { class: "unseen" }, ` ${name}`)];
  return html(
    "tr",
    { class: "joiner" },
    html("th", { scope: "row" }, isolated(name)),
    html("td", {}, `${hp} hp · `, isolated(side)),
    html("td", {}, checkbox(label, hidden.get(), hidden.set)),
  );
}

/**
 * @param {Row} row
 * @param {(figure: string) => string} labelOf
 * @param {Mend} mend
 */
function drawUnderstood({ key, reading: { figures, guesses, problems }, mends }, labelOf, mend) {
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
